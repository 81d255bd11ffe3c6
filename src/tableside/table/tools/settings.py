"""The table's name, whether it shows odds, and its house rules."""

from collections.abc import Iterator
from functools import partial

from tableside.engine.forms.ask import Ask
from tableside.engine.offer import Effect, Offer
from tableside.engine.override import edit_form
from tableside.engine.play import Play
from tableside.engine.record import GM, Rules
from tableside.engine.seat import Settings
from tableside.engine.sight import Sight


def settings_offers(sight: Sight) -> Iterator[Offer]:
    yield Offer("settings", "Table settings", GM, form=_ask_settings)
    if rules := sight.first(Rules):
        yield Offer("house-rules", "House rules", GM, form=partial(edit_form, rules))


def _ask_settings(ask: Ask) -> Effect:
    settings = ask.sight.only(Settings)
    title = ask.text("title", "Name of the table", default=settings.title, required=True)
    odds = ask.yes_no("odds", "Show odds", default=settings.odds, help="For everyone at the table.")
    ask.confirm = "Save"
    return partial(_change, settings, title, odds)


def _change(settings: Settings, title: str, odds: bool, play: Play) -> None:
    play.change(settings, title=title, odds=odds)
    if odds != settings.odds:
        play.announce(f"Odds are now {'shown' if odds else 'hidden'}.", style="aside")
