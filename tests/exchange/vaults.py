"""A table that imports a vault, again and again."""

from functools import partial
from io import BytesIO

from msgspec import json
from msgspec.structs import replace

from tableside.engine.record import EVERYONE
from tableside.exchange.markdown.known import known_notes
from tableside.exchange.markdown.vault_writing import write_vault
from tableside.exchange.placing import Placing, UpToDate
from tableside.exchange.zip_files import read_zip
from tableside.log.pictures import PicturesInMemory
from tableside.table.atlas.browsing import Atlas
from tableside.table.atlas.editing import reveal, write
from tableside.table.atlas.records import Handout, Page
from tableside.table.pictures.carrying import carried_picture
from tableside.table.pictures.records import Picture
from tableside.testing import Rig
from tests.exchange.samples import zipped


class VaultTable(Rig):
    def __init__(self):
        super().__init__("contingency")
        self.pictures = PicturesInMemory()

    def read(self, files, name="Moor", *, outlined=False):
        data = files if isinstance(files, bytes) else zipped(files | {".obsidian/app.json": "{}"})
        return read_zip(
            BytesIO(data),
            f"{name}.zip",
            known_notes(self.all(Page), self.all(Picture), outlined=outlined),
        )

    def place(self, bundle):
        placing = Placing(bundle, self.referee.gm.seat.id, None, self.pictures)
        try:
            self.commit(placing.carry_out(self.referee))
        except UpToDate:
            assert not placing.report.changes.any
        return placing.report.changes

    def bring(self, files, name="Moor", *, outlined=True):
        return self.place(self.read(files, name, outlined=outlined))

    def page(self, name):
        return self.named(Page, name)

    def texts(self, name):
        return [piece.text for piece in self.page(name).pieces]

    def reveal(self, name, piece=None):
        self.do(partial(reveal, self.page(name), piece))

    def edit(self, name, place, **fields):
        pieces = list(self.page(name).pieces)
        pieces[place] = replace(pieces[place], **fields)
        self.do(partial(write, replace(self.page(name), pieces=tuple(pieces))))

    @property
    def names(self):
        return sorted(page.name for page in self.all(Page))

    @property
    def players_have(self):
        return json.encode(self.sight.public().all(Handout)).decode()

    def atlas(self, *, player=False):
        return Atlas(self.sight.public() if player else self.sight)

    def leads(self, page, *, player=False):
        atlas = self.atlas(player=player)
        page = atlas.page(page.id)
        return {link.words: to.id for link in page.links if (to := atlas.follow(link, page))}

    def exported(self, *, player=False):
        marks = frozenset(EVERYONE) if player else self.referee.gm.marks
        picture = partial(carried_picture, self.referee.state, marks, self.pictures)
        return b"".join(write_vault(self.atlas(player=player), picture))
