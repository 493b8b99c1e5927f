// When a session ends under an open page, loading the page again leads to the sign-in.
{
  const plainFetch = window.fetch;
  window.fetch = async (...request) => {
    const response = await plainFetch(...request);
    if (response.status === 401) location.reload();
    return response;
  };
}
