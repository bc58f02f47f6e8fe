"""Where the `mapkit` command starts, and `python -m mapkit`. It imports nothing before it must."""

import signal
import sys

_INTERRUPTED = 130


def main() -> None:
    """Run the command. Ctrl+C ends it quietly, even while a library is being imported."""
    interrupts: list[int] = []

    def interrupt(number: int, frame: object) -> None:
        interrupts.append(number)
        sys.excepthook = lambda *error: None  # A compiled library prints its failed import itself.
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    try:
        from mapkit.cli.main import main as run_command

        run_command()
    except BaseException as error:
        # A compiled library turns the interrupt into an error of its own, and click into status 1.
        if interrupts and not (isinstance(error, SystemExit) and not error.code):
            sys.exit(_INTERRUPTED)
        raise


if __name__ == "__main__":
    main()
