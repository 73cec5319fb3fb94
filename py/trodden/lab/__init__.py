"""What the page asks for. The only code that knows of the browser."""
