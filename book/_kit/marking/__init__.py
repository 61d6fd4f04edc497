"""Mark a folder of handed-in sheets: `python -m book._kit.marking --help`."""


def main(arguments: list[str]) -> None:
    # Imported here, since every sheet's process loads this package and needs none of that.
    from book._kit.marking.command import run

    run(arguments)
