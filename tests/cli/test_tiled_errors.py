"""Maps that the Tiled reader must refuse, and what it says."""

import base64
import json
import zlib

from tiled_maps import ENCODINGS, MapTest, group, image_layer, level, noise, object_layer, png, sheet, tile_layer, to_xml

CELLS = [[1, 0, 3], [4, 5, 6]]


class Damaged(MapTest):
    def test_other_orientations(self):
        for name in ("isometric", "staggered", "hexagonal", "oblique"):
            self.assert_refused(f"the map is {name}; only orthogonal", level(orientation=name))

    def test_bad_fields(self):
        cases = [
            ("tilewidth is .*0.*, but must be a whole number from 1", level(tilewidth=0)),
            ("no width or height", {key: value for key, value in level().items() if key != "height"}),
            ("renderorder is \"inwards\"", level(renderorder="inwards")),
            ('layer "a/ground": opacity is "0,5"', level(group("a", tile_layer(CELLS, opacity="0,5")))),
            ("offsetx is \"nan\"", level(tile_layer(CELLS, offsetx="nan"))),
            ("tintcolor is \"red\", but must be a colour", level(tile_layer(CELLS, tintcolor="red"))),
            ("blend mode is multiply", level(tile_layer(CELLS, mode="multiply"))),
            ("blend mode is add", level(group("a", tile_layer(CELLS), mode="add"))),
            ("compression is \"lzma\"", level(tile_layer(CELLS, "zlib", compression="lzma"))),
            ("object 1: gid is .*-1", level(object_layer({"gid": -1}))),
            ("object 1: its size is negative", level(object_layer({"gid": 1, "width": -4, "height": 4}))),
            ("tilewidth and tileheight must be given", level(tile_layer(CELLS), tilesets=[sheet(tileheight=0)])),
            ("the map has no tiles", level(infinite=True)),
        ]
        for reason, document in cases:
            with self.subTest(reason):
                self.assert_refused(reason, document)
        self.refuse("layers is .*must be a list", "draw", self.save("a.tmj", level(layers=[3])))

    def test_wrong_number_of_cells(self):
        for encoding in ENCODINGS:
            for width in (2, 4):
                self.assert_refused(f'layer "ground": the data .* {2 * width}', level(tile_layer(CELLS, encoding, width=width)))

    def test_bad_data(self):
        for gid in (-1, 1 << 32, 1.5, "x", "1 2"):
            self.assert_refused("entry 2 of the data is not a tile number", level(tile_layer([[1, gid, 1], [1, 1, 1]])))
        self.assert_refused("not base64", level(tile_layer(CELLS, "base64", data="AAAA*AAA")))
        for encoding in ("zlib", "gzip", "zstd"):
            layer = tile_layer(CELLS, encoding)
            self.assert_refused("the data is damaged", level({**layer, "data": layer["data"][:-8]}))

    def test_tiles_that_do_not_exist(self):
        self.assert_refused("cell 0,0: tile 1 is in no tileset", level(tile_layer(CELLS), tilesets=[sheet(firstgid=2)]))
        self.assert_refused('cell 2,1: tileset "rock": there is no tile 6', level(tile_layer([[0] * 3, [0, 0, 7]])))
        self.assert_refused("saved with 2 columns, but its picture now has 3",
                            level(tile_layer(CELLS), tilesets=[sheet(columns=2)]))
        collection = {"firstgid": 1, "tiles": [{"id": 0, "image": "rock.png", "x": 9, "width": 4}]}
        self.assert_refused("tile 0 lies outside its picture", level(tile_layer(CELLS), tilesets=[collection]))
        self.assert_refused("there is no tile 1", level(object_layer({"gid": 2}), tilesets=[collection]))

    def test_missing_and_wrong_files(self):
        self.put("photo.jpg", b"\xff\xd8\xff")
        self.put("art/a", "")
        for name, reason in (("no.png", "no.png: cannot open"), ("photo.jpg", "photo.jpg: the JPEG cannot be read"),
                             ("art", "art: it is not a plain file"),
                             ("-", r"\./-: cannot open")):
            self.assert_refused(reason, level(image_layer(name)))
        self.assert_refused("no.tsx: cannot open", level(tile_layer(CELLS), tilesets=[{"firstgid": 1, "source": "no.tsx"}]))
        self.assert_refused("object 1: no.tx: cannot open", level(object_layer({"template": "no.tx"})))

    def test_cycles(self):
        self.assert_refused("map.tmx: the file is not a Tiled tileset",
                            level(tile_layer(CELLS), tilesets=[{"firstgid": 1, "source": "map.tmx"}]))
        self.save("a.tsx", {"type": "tileset", "source": "a.tsx"})
        self.assert_refused("there is no tile 0", level(tile_layer(CELLS), tilesets=[{"firstgid": 1, "source": "a.tsx"}]))
        self.save("a.tx", {"type": "template", "object": {"template": "a.tx"}})
        self.assert_refused("a.tx: a template cannot be based on a template", level(object_layer({"template": "a.tx"})))

    def test_cut_anywhere(self):
        document = level(tile_layer(CELLS), object_layer({"gid": 1}))
        for text in (to_xml(document).strip(), json.dumps(document)):
            names = [self.put(f"{length}.map", text[:length]) for length in range(1, len(text))]
            lines = self.beam("picture", *names, status=1).messages.splitlines()
            self.assertEqual([line.split(": error: ")[0] for line in lines], names)
            self.assertEqual([line for line in lines if "is damaged" not in line], [])

    def test_damaged_map_is_still_a_map(self):
        document = level(tile_layer(CELLS), infinite=False)
        for text in (to_xml(document), json.dumps(document, sort_keys=True)):
            self.assertTrue(self.dump("sniff", self.put("cut", text[:-30])))

    def test_other_text_encodings(self):
        self.refuse("save it as UTF-8", "list", self.put("a.tmx", to_xml(level(group("é"))).encode("latin-1")))

    def test_entities(self):
        self.put("own.txt", "words")
        for declaration in ('"words"', 'SYSTEM "own.txt"'):
            text = to_xml(level()).replace("<map", f"<!DOCTYPE map [<!ENTITY e {declaration}>]><map").replace("</map>", "&e;</map>")
            self.refuse("declares entities", "list", self.put("a.tmx", text))


class Limits(MapTest):
    def test_size(self):
        self.assert_refused("width is .* from 1 to 4194304", level(width=1 << 31))
        self.assert_refused("limit of 16777216 cells", level(tile_layer(CELLS, width=1 << 22, height=1 << 22)))
        far = tile_layer([[1]], corner=(-99999, -99999))
        far["chunks"] += tile_layer([[1]], corner=(99999, 99999))["chunks"]
        self.assert_refused("limit of 16777216 cells", level(far, infinite=True))
        self.refuse("limit of 16 MiB", "list", self.put("a.tmx", to_xml(level()) + " " * (16 << 20)))

    def test_large_layer_below_the_limit(self):
        text = to_xml(level(tile_layer(CELLS))).replace("1,", "1," + " " * (11 << 20))
        self.assertEqual(self.draw_file(self.put("a.tmx", text), "--area=8,4,4,4")["pixels"], self.rock(6))

    def test_data_that_unpacks_to_too_much(self):
        data = base64.b64encode(zlib.compress(bytes(1 << 24))).decode()
        self.assert_refused("does not hold 6 cells", level(tile_layer(CELLS, "zlib", data=data)))

    def test_counts(self):
        self.assert_refused("limit of 4096 layers", level(*[group("a")] * 4097))
        self.refuse("limit of 262144 objects", "list", self.put("a.tmj", json.dumps(level(object_layer(objects=[{}] * 262145)))))
        self.refuse("limit of 1048576 elements", "list", self.put("a.tmj", json.dumps(level(extra=[[]] * (1 << 20)))))

    def test_depth(self):
        for depth, reason in ((200, "limit of 250 bytes"), (100000, "depth")):
            nest = '<group name="a">' * depth + "</group>" * depth
            self.refuse(reason, "list", self.put("a.tmx", to_xml(level()).replace("</map>", nest + "</map>")))
            nest = '[{"type": "group", "name": "a", "layers": ' * depth + "[]" + "}]" * depth
            self.refuse(reason, "list", self.put("a.tmj", json.dumps(level()).replace("[]", nest)))

    def test_overlap(self):
        self.put("big.png", png(noise(1, 256, 1) * 256))
        self.assert_refused("overlap so much", level(tile_layer([[1] * 300] * 300, "zlib"), width=300, height=300,
                                                     tilesets=[sheet(image="big.png", tilewidth=256, tileheight=256)]))
