"""Finds the vault that some notes were imported from before, and the page that each one became."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import count, filterfalse

from tableside.table.atlas.links import linkable
from tableside.table.atlas.merging import words_of
from tableside.table.atlas.pairing import likeness
from tableside.table.atlas.properties import PROPERTIES
from tableside.table.atlas.records import Page, SourceNote, checksum_of_piece
from tableside.text.names import fold, name_key

_NUMBERED = re.compile(r" \(\d+\)$")
_MOST_SHARING = 4
"""A piece that more pages than this have is boilerplate, and identifies none of them."""
_MOST_COMPARISONS = 10_000
_MOST_NEIGHBOURS = 100
_REWORDED = 80

Matches = dict[str, Page]
"""By the id that a note's page has while it is read, the page on the table that it updates."""


def vaults_among(pages: Iterable[Page]) -> dict[str, list[Page]]:
    vaults = defaultdict(list)
    for page in pages:
        if page.source:
            vaults[page.source.vault].append(page)
    return vaults


def is_players_copy(page: Page) -> bool:
    return _source(page).players_copy


def is_named_alike(name: str, vault: str) -> bool:
    """Compares a folder's name with a vault's, ignoring any number at the end.

    A second vault of one name is numbered, and so is a second download of a zip file.
    """
    return name_key(_NUMBERED.sub("", name)) == name_key(_NUMBERED.sub("", vault))


def unused_name(name: str, vaults: Iterable[str]) -> str:
    taken = set(vaults)
    numbered = (f"{_NUMBERED.sub('', name)} ({number})" for number in count(2))
    return next(one for one in numbered if one not in taken) if name in taken else name


def same_vault(name: str, notes: Sequence[Page], vaults: dict[str, list[Page]]) -> str | None:
    """Returns the vault that the notes have the most in common with, if that is enough.

    A name proves little, since folders are renamed and many are called "Notes". So half of the
    smaller side must be familiar, or a quarter of it if the names agree.
    """
    scores = []
    for vault, pages in vaults.items():
        named, found = is_named_alike(name, vault), matched(notes, pages)
        pairs = [(note, found[note.id]) for note in notes if note.id in found]
        familiar = sum(_is_familiar(note, page) for note, page in pairs)
        least = min(len(notes), len(pages)) / (4 if named else 2)
        if familiar >= least and (named or familiar > least):
            scores.append((familiar, named, vault))
    return max(scores)[2] if scores else None


def matched(notes: Sequence[Page], pages: Sequence[Page], staying: Sequence[Page] = ()) -> Matches:
    """Pairs notes with the pages of one vault: by path, and then as if they had been moved.

    `staying` are the vault's other pages, whose notes are not among these. A players' copy is
    paired only with a page that came from one, since it would take the secrets out of any other.
    """
    if any(map(is_players_copy, notes)) and not all(map(is_players_copy, pages)):
        (copies, other_notes), (copied, other_pages) = _copies_apart(notes), _copies_apart(pages)
        return matched(copies, copied, staying) | matched(other_notes, other_pages, staying)
    found: Matches = {}
    for key in (_place, _file_and_pieces, _pieces, _file_name, _own_name):
        notes, pages = _pair_by(key, notes, pages, found)
    if notes and pages:
        _pair_by_text(notes, pages, [*staying, *found.values()], found)
    return found


def matched_without_source(notes: Sequence[Page], pages: Sequence[Page]) -> Matches:
    """Pairs notes with pages that know no note, as those of earlier versions do not.

    The name must agree and so must half of the words, so a page that was typed at the table is
    not taken for a note of the same name.
    """
    named = defaultdict(list)
    for page in pages:
        named[_bare(page.name)].append(page)
    scores = []
    for note in filterfalse(is_players_copy, notes) if pages else ():
        titles = (one.text.partition("\n")[0] for one in note.pieces[:2] if one.text[:2] == "# ")
        for name in {_bare(one) for one in (note.name, _stem(note), *titles)}:
            for page in named.get(name, ())[:100]:
                scores.append((-_shared_words(note, page), note.id, page.id, page))
    found: Matches = {}
    taken = set()
    for score, id, _, page in sorted(scores, key=lambda one: one[:3]):
        if -score >= 0.5 and id not in found and page.id not in taken:
            found[id] = page
            taken.add(page.id)
    return found


def _copies_apart(pages: Sequence[Page]) -> tuple[list[Page], list[Page]]:
    return list(filter(is_players_copy, pages)), list(filterfalse(is_players_copy, pages))


def _is_familiar(note: Page, page: Page) -> bool:
    has_a_piece = not set(_source(note).pieces).isdisjoint(_source(page).pieces)
    is_listed_face = note.kind == page.kind == "face" and note.key == page.key
    return has_a_piece or is_listed_face or _shared_words(note, page) >= 0.5


def _shared_words(note: Page, page: Page) -> float:
    """Returns the share of the shorter page's words that the other has too."""
    ours, theirs = words_of(page.pieces), words_of(note.pieces)
    if not ours or not theirs:
        return float(ours == theirs)
    return len(ours & theirs) / min(len(ours), len(theirs))


def _pair_by(
    key: Callable[[Page], Hashable], notes: Sequence[Page], pages: Sequence[Page], found: Matches
) -> tuple[list[Page], list[Page]]:
    """Adds the pairs that have one key to `found`, and returns the notes and pages left over."""
    waiting = defaultdict(list)
    for page in reversed(pages):
        waiting[key(page)].append(page)
    for note in notes:
        alike = waiting.get(sought) if (sought := key(note)) else None
        if alike and (key not in (_file_name, _own_name) or _is_familiar(note, alike[-1])):
            found[note.id] = alike.pop()
    taken = {page.id for page in found.values()}
    return [n for n in notes if n.id not in found], [p for p in pages if p.id not in taken]


def _pair_by_text(
    notes: Sequence[Page], pages: Sequence[Page], staying: Sequence[Page], found: Matches
) -> None:
    """Finds the notes that were both renamed and edited.

    Notes that were made from one template are alike too, so what a page has in common with those
    that are `staying` is no evidence.
    """
    common = {checksum for page in staying for checksum in _source(page).pieces}
    neighbours = defaultdict(list)
    for page in sorted(staying, key=lambda page: page.path):
        neighbours[_folder(page)].append(page)
    having = defaultdict(list)
    for page in pages:
        for checksum in set(_source(page).pieces) - common:
            having[checksum].append(page.id)
    left = {page.id: page for page in pages}
    is_few = len(notes) * len(pages) <= _MOST_COMPARISONS
    for note in notes:
        lists = (having.get(checksum, ()) for checksum in _telling_pieces(note))
        shared = Counter(id for ids in lists if len(ids) <= _MOST_SHARING for id in ids)
        scores = [
            (200 * same / max(len(note.pieces), len(_source(left[id]).pieces)), id)
            for id, same in shared.items()
            if id in left
        ]
        if is_few and (text := _text(note)):
            score, id = max(
                ((likeness(text, _text(one)), one.id) for one in left.values()), default=(0, "")
            )
            if score >= _REWORDED and _stands_out(score, text, neighbours[_folder(left[id])]):
                scores.append((score, id))
        if scores and max(scores)[0] >= _REWORDED:
            found[note.id] = left.pop(max(scores)[1])


def _telling_pieces(note: Page) -> Iterator[int]:
    """Yields the checksums of all but a note's properties and its headings with nothing below."""
    for piece in note.pieces:
        if piece.label != PROPERTIES and (piece.text[0] != "#" or "\n" in piece.text):
            yield checksum_of_piece(piece)


def _stands_out(score: float, text: str, neighbours: Sequence[Page]) -> bool:
    """Says whether a text differs from each neighbour over twice as much as `score` stands for."""
    others = neighbours[:_MOST_NEIGHBOURS]
    return all(100 - likeness(text, _text(one)) > 2 * (100 - score) for one in others)


def _folder(page: Page) -> str:
    return page.path.rpartition("/")[0]


def _source(page: Page) -> SourceNote:
    assert page.source
    return page.source


def _place(page: Page) -> Hashable:
    return page.path, _source(page).part


def _file_and_pieces(page: Page) -> Hashable:
    return _file_name(page), _source(page).pieces


def _pieces(page: Page) -> Hashable:
    return _source(page).pieces


def _file_name(page: Page) -> Hashable:
    return name_key(_stem(page)), _source(page).part


def _own_name(page: Page) -> Hashable:
    """Returns the name of a page's section, or else of its note.

    A section that is moved to a note of its own keeps its name.
    """
    return name_key(_source(page).part or _stem(page))


def _stem(page: Page) -> str:
    return page.path.rpartition("/")[2].rpartition(".")[0]


def _text(page: Page) -> str:
    return "\n".join(piece.text for piece in page.pieces if not piece.secret)


def _bare(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", fold(linkable(name)))) or name
