"""Brings a vault's notes into the atlas, updating the pages that they made before."""

from collections.abc import Iterable, Sequence
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from tableside.engine.play import Play
from tableside.engine.record import EVERYONE, GM_ONLY
from tableside.table.atlas.assuming import as_part_of_its_vault, assumed_source
from tableside.table.atlas.editing import checked, make_room, tell
from tableside.table.atlas.handouts import hand_out
from tableside.table.atlas.merging import merged
from tableside.table.atlas.recognising import (
    Matches,
    is_named_alike,
    is_players_copy,
    matched,
    matched_without_source,
    same_vault,
    unused_name,
    vaults_among,
)
from tableside.table.atlas.records import (
    HOLDERS,
    Handout,
    Page,
    check_size,
    checksum_of_piece,
    checksum_of_text,
)
from tableside.table.atlas.relinking import keep_links
from tableside.table.atlas.resolving import LinkIndex
from tableside.table.atlas.trees import PageTree, pages_of
from tableside.table.atlas.vault_changes import VaultChanges
from tableside.table.cast.people import person_of
from tableside.table.cast.sheet_names import name_sheet_after
from tableside.table.pictures.records import Picture, pictures_in
from tableside.table.scenes.records import PlannedScene
from tableside.text.phrases import counted, listed


class VaultOrigin(Struct, frozen=True):
    """Where some notes come from."""

    name: str = ""
    """That of their folder or file."""
    whole: bool = False
    """Whether they are all the notes of a folder, so that one which is missing was deleted."""
    vault: str | None = None
    """The imported vault that they update, or blank for none. With None it is recognised."""
    passed_over: frozenset[str] = frozenset()
    """The paths of notes whose pages do not come back if they were deleted at the table."""
    unread: frozenset[str] = frozenset()
    """The paths of the vault's notes that were not read, since their pages stay as they are."""


def import_notes(trees: Sequence[PageTree], origin: VaultOrigin, play: Play) -> VaultChanges:
    """The effect of importing trees that each have a `source`."""
    return _Update(trees, origin, play).carry_out()


class _Update:
    def __init__(self, trees: Sequence[PageTree], origin: VaultOrigin, play: Play) -> None:
        self._play, self._origin, self._before = play, origin, LinkIndex(play.all(Page))
        numbers = count()
        self._notes = [checked(page) for page in pages_of(trees, lambda: str(next(numbers)))]
        vaults = vaults_among(self._before.pages.values())
        known = origin.vault
        if known is None:
            known = same_vault(origin.name, self._notes, vaults)
        self._vault = known or unused_name(origin.name or "Notes", vaults)
        its_pages = vaults.get(self._vault, [])
        self._old = [page for page in its_pages if not _is_unread(page, origin)]
        self._unread = [page for page in its_pages if _is_unread(page, origin)]
        self._found = self._matches([tree for top in trees for tree in top.walk()])
        # A folder under another name that holds under half of a vault is a part of it.
        is_most = 2 * (len(self._found) + len(self._unread)) > len(its_pages)
        self._is_whole = origin.whole and (is_most or is_named_alike(origin.name, self._vault))
        self._after = dict(self._before.pages)
        self._ids: dict[str, str] = {}
        self._changes = VaultChanges(
            self._vault, again=bool(its_pages or self._found), unchanged=len(self._unread)
        )

    def carry_out(self) -> VaultChanges:
        for note in self._notes:
            if old := self._found.get(note.id):
                self._update(old, note)
            elif not (self._old or self._unread) or note.path not in self._origin.passed_over:
                self._add(note)
        updated = set(self._ids.values())
        if self._is_whole and (missing := [one for one in self._old if one.id not in updated]):
            self._remove(missing)
        make_room(len(self._after) - len(self._before.pages), self._play)
        self._store()
        return self._changes

    def _matches(self, trees: list[PageTree]) -> Matches:
        if self._origin.vault == "":
            return {}
        pages, mine = self._before.pages, {page.id for page in self._old}
        exported = {tree.exported_from: str(n) for n, tree in reversed(list(enumerate(trees)))}
        found = {
            note: page
            for id, note in exported.items()
            if (page := pages.get(id))
            and (id in mine or not page.source)
            and not is_players_copy(self._notes[int(note)])
        }

        def left(among: Iterable[Page]) -> tuple[list[Page], list[Page]]:
            taken = {page.id for page in found.values()}
            notes = [note for note in self._notes if note.id not in found]
            return notes, [page for page in among if page.id not in taken]

        found |= matched(*left(self._old), staying=self._unread)
        return found | matched_without_source(*left(p for p in pages.values() if not p.source))

    def _placed(self, note: Page, id: str) -> Page:
        """Gives a note the id of its page, and the id of the page that it lies within."""
        assert note.source
        self._ids[note.id], within = id, self._ids.get(note.within, "")
        source = replace(note.source, vault=self._vault, within=within)
        return replace(note, id=id, within=within, source=source)

    def _add(self, note: Page) -> None:
        page = self._placed(note, self._play.new_id())
        self._after[page.id] = page
        self._changes.add(page, int(note.id))

    def _update(self, old: Page, read: Page) -> None:
        note = self._placed(read, old.id)
        assert note.source
        base = old.source or assumed_source(old, note)
        if old.source and not self._is_whole:
            note = as_part_of_its_vault(note, old)
        assert note.source
        if replace(note.source, withdrawn=base.withdrawn, relinked=base.relinked) == old.source:
            self._changes.unchanged += 1
            return
        page = merged(old, base, note)
        check_size(page.name, page.pieces)
        # Each of these follows the note, unless the GM has changed it at the table.
        if old.kind == base.kind and not person_of(old.id, self._play):
            page = replace(page, kind=note.kind)
        if old.within == base.within:
            page = replace(page, within=note.within)
        if note.source.hidden != base.hidden:
            page = replace(page, secret=note.secret)
        is_renamed = note.name != old.name and checksum_of_text(old.name) == base.name
        if is_renamed and not old.shown:
            page = replace(page, name=note.name)
        self._after[old.id] = page
        self._changes.update(old, page, base, note.name if is_renamed else page.name)

    def _remove(self, missing: list[Page]) -> None:
        """Removes the pages whose notes are gone.

        A page outlives its note if the table has revealed, changed or used it.
        """
        in_scenes = {id for scene in self._play.all(PlannedScene) for id in scene.shows}
        for page in missing:
            assert page.source
            is_edited = page.source.checksums_of(page.pieces) != page.source.pieces
            if page.shown or is_edited or page.id in in_scenes or person_of(page.id, self._play):
                self._after[page.id] = replace(page, source=replace(page.source, deleted=True))
                if not page.source.deleted:
                    self._changes.kept.append(page.name)
            else:
                del self._after[page.id]
                self._changes.removed.append(page.name)

    def _housed(self, page: Page) -> Page:
        """Moves a page outwards until it lies within one that can hold it."""
        within, passed = page.within, {page.id}
        while within:
            holder = self._after.get(within)
            if holder and holder.kind in HOLDERS[page.kind]:
                break
            passed.add(within)
            within = (holder or self._before.pages[within]).within
            if within in passed or not (within in self._after or within in self._before.pages):
                within = ""
        return page if within == page.within else replace(page, within=within)

    def _store(self) -> None:
        play, before = self._play, self._before.pages
        pages = [self._housed(page) for page in self._after.values()]
        removed = [page for page in before.values() if page.id not in self._after]
        different = [page for page in pages if page is not before.get(page.id)]
        renamed = [one for one in different if _address(one) != _address(before.get(one.id))]
        index = LinkIndex(page for page in pages if page.vault == self._vault)
        for page in pages:
            old = before.get(page.id)
            if page.id in index.pages and (renamed or removed or page is not old):
                page = replace(page, targets=self._targets(page, index))
            if page is not old and page != old:
                play.put(page)
        for page in removed:
            play.remove(page)
        changed = [one for one in play.pending.changes.values() if isinstance(one, Page)]
        were = [before[page.id] for page in renamed if page.id in before]
        keep_links(self._before, [*renamed, *were], play, passing_over=index.pages)
        for old in were:
            if old.kind == "face" and old.name != self._after[old.id].name:
                name_sheet_after(play.get(Page, old.id), play)
        if shown := [page for page in changed if page.shown]:
            hand_out(shown, play)
        self._drop_pictures([*removed, *(before[one.id] for one in changed if one.id in before)])
        self._tell()

    def _targets(self, page: Page, index: LinkIndex) -> tuple[tuple[int, str], ...]:
        """Resolves a page's links.

        A note's links lead where they now do in the vault. Any other keeps its page.
        """
        assert page.source
        targets = {sum: id for sum, id in page.targets if id in self._after}
        imported = set(page.source.pieces)
        own = [one for one in page.pieces if targets and checksum_of_piece(one) not in imported]
        typed = replace(page, pieces=tuple(own), earlier=()).links if own else ()
        found = {}
        for link in page.links:
            checksum = link.checksum
            target = None if link in typed and checksum in targets else index.resolve(link, page)
            if id := (target.id if target else targets.get(checksum)):
                found[checksum] = id
        return tuple(sorted(found.items()))

    def _drop_pictures(self, earlier: list[Page]) -> None:
        """Removes the pictures that these pages showed before, if nothing shows them now."""
        play = self._play
        unused = pictures_in([page.source.pictures for page in earlier if page.source])
        for record in (play.pending.base.records | play.pending.changes).values():
            if unused and not isinstance(record, Picture):
                unused -= pictures_in(record)
        for id in sorted(unused):
            if picture := play.find(Picture, id):
                play.remove(picture)

    def _tell(self) -> None:
        play, changes = self._play, self._changes
        if not play.pending.changes:
            return
        # The first line names the import on the Undo button, so it must not hold a secret.
        if any(id.endswith(Handout.SUFFIX) for id in play.pending.changes):
            tell(play, EVERYONE, "The atlas has changed.")
        if changes.again:
            tell(play, GM_ONLY, f"Updated the atlas from {self._vault}: {changes.summary}.")
        else:
            tell(play, GM_ONLY, f"Added {counted(len(changes.added), 'page')} to the atlas.")
        if changes.conflicts:
            names = listed(changes.conflicts[:10])
            tell(play, GM_ONLY, f"Changed both here and in the vault, for you to settle: {names}.")


def _is_unread(page: Page, origin: VaultOrigin) -> bool:
    return bool(page.source and page.source.path in origin.unread and not page.source.deleted)


def _address(page: Page | None) -> tuple[object, ...]:
    """Returns all by which a link finds a page."""
    if not page:
        return ()
    return page.name, page.path, page.aliases, page.within, page.source and page.source.deleted
