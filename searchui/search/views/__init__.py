"""One module a page or action. A view reads the request and leaves the work to the floors below."""
