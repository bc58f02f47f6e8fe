"""`mapkit edit`."""

import click

from mapkit.cli.show import note, result


@click.command("edit")
@click.argument("map_file", metavar="[MAP]", required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    help="Port to serve on, at 127.0.0.1. The default is any that is free.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(map_file: str | None, port: int, no_browser: bool) -> None:
    """Trace, paint, play and print a board in the browser.

    With no MAP, the page lists the workspace's maps and starts a new one from a screenshot.
    The first line of output is the address, with this run's token.
    """
    import threading
    import webbrowser

    from mapkit.editor.server import Editor
    from mapkit.files.workspace import find_map

    editor = Editor(find_map(map_file) if map_file else None, port)
    result(editor.address)
    note("Every edit is saved as you make it. Press Ctrl+C here to stop.")
    if not no_browser:
        # A text-mode browser would not return until it was closed.
        threading.Thread(target=webbrowser.open, args=[editor.address], daemon=True).start()
    editor.serve()
