"""Which of the GM's pages a link leads to. The importer, the editor and every reader ask here."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Generic, TypeVar

from tableside.table.atlas.links import LinkTargets, PageLink, anchor_key, linkable
from tableside.table.atlas.records import Page
from tableside.text.names import fold, name_key

T = TypeVar("T")


class FileIndex(Generic[T]):
    """Finds a vault's files as Obsidian does. Paths are compared without case."""

    def __init__(self, files: Iterable[tuple[str, T]]) -> None:
        self._by_path: dict[str, T] = {}
        for path, file in files:
            self._by_path.setdefault(name_key(path), file)
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in sorted(self._by_path, key=lambda path: (len(path), path)):
            self._by_name[path.rpartition("/")[2]].append(path)

    def find(self, name: str, written_in: str) -> T | None:
        """Finds the file that a link names.

        A whole path comes first, then the shortest in the link's own folder, then any.
        """
        sought = name_key(name)
        if not (namesakes := self._by_name.get(sought.rpartition("/")[2])):
            return None
        if sought in self._by_path:
            return self._by_path[sought]
        if sought.startswith("/"):
            return self._by_path.get(sought[1:])
        folder = name_key(written_in).rpartition("/")[0]
        if sought.startswith(("./", "../")):
            sought = posixpath.normpath(posixpath.join("/", folder, sought))[1:]
        for whole in (sought, f"{folder}/{sought}"):
            if whole in self._by_path:
                return self._by_path[whole]
        fitting = [path for path in namesakes if path.endswith(sought)]
        near = next((path for path in fitting if path.startswith(folder)), None)
        return self._by_path[near or fitting[0]] if fitting else None


class LinkIndex:
    def __init__(self, pages: Iterable[Page]) -> None:
        self.pages = {page.id: page for page in pages}

    def follow(self, link: PageLink, source: Page | None) -> Page | None:
        """Returns the page that a link was resolved to or, if there is none, resolves it now."""
        kept = self.pages.get(source.target_ids.get(link.checksum, "")) if source else None
        return kept or self.resolve(link, source)

    def targets_of(self, page: Page) -> LinkTargets:
        found = ((link, self.follow(link, page)) for link in page.links)
        return tuple(sorted({link.checksum: to.id for link, to in found if to}.items()))

    def leading_elsewhere(self, page: Page) -> dict[str, str]:
        """Returns the links, with their targets, that would find another page if typed now."""
        return {
            f"{link.name}#{link.anchor}".removesuffix("#"): kept.id
            for link in sorted(page.links)
            if (kept := self.follow(link, page)) and kept is not self.resolve(link, page)
        }

    def resolve(self, link: PageLink, source: Page | None) -> Page | None:
        """Looks for a note's file, then a page's name, and then an alias."""
        page = self._named(f"{link.name} {link.anchor}", source) if link.anchor else None
        if page and "#" in page.name:
            return page
        if not link.name:
            page = source if link.anchor else None
        else:
            page = (
                self._file(link.name, source)
                or self._named(link.name, source)
                or self._aliases.get(name_key(link.name))
                or self._in_no_folder(link, source)
            )
        return self._part(page, link.anchor) if page and link.anchor else page

    def _file(self, name: str, source: Page | None) -> Page | None:
        """Finds the page of the note that a link names.

        A note's links look in its own vault first.
        """
        vault, path = (source.vault, source.path) if source else (None, "")
        own = self._files.get(vault)
        if own and (found := own.find(name, path)):
            return found
        others = (files.find(name, "") for files in self._files.values() if files is not own)
        return next(filter(None, others), None)

    def _named(self, name: str, source: Page | None) -> Page | None:
        """Of namesakes, returns the one that lies nearest to the source."""
        if not (found := self._names.get(name_key(name)) or self._names.get(fold(name))):
            return None
        near = [page.id for page in self._outwards(source)]
        return next((found[holder] for holder in near if holder in found), found[""])

    def _in_no_folder(self, link: PageLink, source: Page | None) -> Page | None:
        """Matches `[[South/Inn]]` to a page that is no file, as those of older imports are not."""
        if "/" not in link.name:
            return None
        holder = self._named(link.name.split("/")[-2], source)
        page = self._named(link.file_name, holder or source)
        return page if page and not (page.source and not page.source.part) else None

    def _part(self, page: Page, anchor: str) -> Page:
        """Returns the page that a heading or a block of this page's file went to."""
        parts = self._parts.get((page.vault, page.path), {})
        if anchor.startswith("^"):
            holding = (
                one
                for one in (page, *parts.values())
                if any(anchor in piece.text for piece in one.pieces)
            )
            return next(holding, page) if parts else page
        keys = map(anchor_key, reversed(anchor.split("#")))
        return next((parts[key] for key in keys if key in parts), page)

    def _outwards(self, page: Page | None) -> Iterator[Page]:
        while page:
            yield page
            page = self.pages.get(page.within)

    @cached_property
    def _files(self) -> dict[str | None, FileIndex[Page]]:
        """Indexes each vault's notes. One that was deleted gives way to a namesake."""
        vaults = defaultdict(list)
        for page in self.pages.values():
            if page.source and not page.source.part and not page.source.deleted:
                vaults[page.vault].append((page.path.rpartition(".")[0] or page.path, page))
        return {vault: FileIndex(notes) for vault, notes in vaults.items()}

    @cached_property
    def _parts(self) -> dict[tuple[str | None, str], dict[str, Page]]:
        parts: dict[tuple[str | None, str], dict[str, Page]] = defaultdict(dict)
        for page in self.pages.values():
            if page.source and page.source.part:
                parts[page.vault, page.path].setdefault(anchor_key(page.source.part), page)
        return parts

    @cached_property
    def _aliases(self) -> dict[str, Page]:
        pages = reversed(self.pages.values())
        return {name_key(alias): page for page in pages for alias in page.aliases}

    @cached_property
    def _names(self) -> dict[str, dict[str, Page]]:
        """Indexes pages by name, then by a page that they lie within or by "".

        The first page wins, but a name as it is spelled comes before one that only resembles it.
        """
        spelled: dict[str, dict[str, Page]] = defaultdict(dict)
        alike: dict[str, dict[str, Page]] = defaultdict(dict)
        for page in self.pages.values():
            for id in ("", *(holder.id for holder in self._outwards(self.pages.get(page.within)))):
                spelled[name_key(page.name)].setdefault(id, page)
                for key in (page.key, fold(linkable(page.public_name))):
                    alike[key].setdefault(id, page)
        return alike | spelled
