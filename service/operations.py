"""The operations that another process may ask of `cardspeak serve`, and the values that it may send.

An operation is a module-level function whose first argument is the Database. It returns or raises, and
never prints. Routes and pages call it directly, and commands through a `Store`. Only the server imports
this module, so a command loads no operation but its own.
"""

from service import icm, people, reports, spots
from service.export.stored import export_stored
from service.fairness.operations import fairness
from service.imports import all_ins, copies, decisions, importing, rechecking
from service.remote.protocol import Operation, Request, name_of
from service.remote.store import Title
from service.tournaments import entering, reading
from warehouse.db import backups, read_only
from warehouse.filters.definitions import Filters
from warehouse.load import columns, imports
from warehouse.load.known_chunks import known_chunks
from warehouse.load.reports import Counts, FileReport, ImportReport
from warehouse.queries import unreadable_files
from warehouse.queries.people import matches, set_aside
from warehouse.queries.people import people as list_people
from warehouse.spots.rows import waiting
from warehouse.stats import stats_json
from warehouse.stats.all_ins import pending
from warehouse.user import merging, saved_spots

_DECLARED: list[Operation] = [
    *(importing.import_judged, importing.mark_unfinished, importing.remove_import, imports.list_imports),
    *(rechecking.recheck, imports.hands_stored, unreadable_files.total, all_ins.adjust_pending, pending),
    *(decisions.decide_waiting, waiting),
    *(backups.back_up, backups.restore, export_stored, copies.stored_copies, known_chunks),
    *(reports.statistics, stats_json.stats_json, stats_json.check_game),
    *(reports.all_nights, reports.audited_night, reports.night_and_ledger, reports.whole_audit),
    *(list_people, matches, set_aside, people.find_player, people.who_am_i, people.whose_tournaments),
    *(merging.merge, merging.unmerge, merging.rename, merging.choose_me, merging.disown, merging.dismiss),
    *(saved_spots.saved_spots, saved_spots.save_spot, saved_spots.rename_spot, saved_spots.delete_spot),
    spots.prepare_spots,
    icm.prizes_left,
    fairness,
    *(reading.tournaments, reading.read_waiting, entering.enter, entering.take_back),
    *(read_only.table, read_only.select, read_only.stats),
]
OPERATIONS = {name_of(operation): operation for operation in _DECLARED}

# Our own classes that an argument may hold. Frames are unpickled by `from_arrow`.
_CLASSES = (Request, Title, Filters, columns.Part, columns.from_arrow, ImportReport, FileReport, Counts)
ARGUMENT_TYPES = {name_of(each): each for each in _CLASSES}
