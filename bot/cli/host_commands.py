"""Commands for whoever runs the bot. Each imports its own parts, so that the others start quickly."""

import typer

app = typer.Typer()


@app.command()
def run() -> None:
    """Run the bot. The first time, it shows how to get a token."""
    from bot.hosting.launch import launch

    launch()
