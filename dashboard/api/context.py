"""What a route works on: the database and the job queue of the app that is answering the request."""

from typing import cast

from flask import current_app

from service.fairness.runs import Runs
from service.jobs.chosen_folders import ChosenFolders
from service.jobs.queue import JobQueue
from warehouse.db.database import Database


def database() -> Database:
    return cast(Database, current_app.extensions["database"])


def queue() -> JobQueue:
    return cast(JobQueue, current_app.extensions["jobs"])


def fair_play_runs() -> Runs:
    return cast(Runs, current_app.extensions["fair play"])


def chosen_folders() -> ChosenFolders | None:
    """None on a dashboard that others can reach, where nobody may choose a folder to watch."""
    return cast(ChosenFolders | None, current_app.extensions.get("folders"))
