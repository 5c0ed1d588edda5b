"""What the Tiled reader makes of good maps. Nearly all are tried both as XML and as JSON."""

import base64
import random
import struct

from reference import chunk, write_png
from tiled_maps import (CLEAR, ENCODINGS, FLIP_X, FLIP_Y, HEXAGONAL, TRANSPOSE, MapTest, compose, cut, flipped, group, image_layer,
                        level, noise, object_layer, png, properties, sheet, tile_layer, to_xml)

CELLS = [[1, 0, 3 | FLIP_X], [4 | TRANSPOSE | FLIP_Y, 5 | HEXAGONAL, 6]]
ONE = [[1, 0, 0], [0, 0, 0]]


class TileLayers(MapTest):
    def pieces(self, cells, left=0, top=0):
        return [(self.rock(gid), left + 4 * x, top + 4 * y) for y, row in enumerate(cells) for x, gid in enumerate(row) if gid]

    def test_every_encoding(self):
        for encoding in ENCODINGS:
            with self.subTest(encoding):
                self.assert_draws(level(tile_layer(CELLS, encoding)), compose(12, 8, *self.pieces(CELLS)))
                self.assert_draws(level(tile_layer(CELLS, encoding, (0, 0)), infinite=True), compose(12, 8, *self.pieces(CELLS)))

    def test_every_flip_of_an_oblong_tile(self):
        tile = cut(self.ROCK, 0, 0, 3, 8)
        for flags in range(0, 1 << 32, TRANSPOSE):
            self.assert_draws(level(tile_layer([[0, 0, 0], [0, 1 | flags, 0]]), tilesets=[sheet(tilewidth=3, tileheight=8)]),
                              compose(12, 8, (flipped(tile, flags), 4, 5 if flags & TRANSPOSE else 0)))

    def test_margin_spacing_and_offset(self):
        tileset = sheet(tilewidth=2, tileheight=2, margin=1, spacing=2, tileoffset={"x": 1, "y": -2})
        self.assert_draws(level(tile_layer([[3, 0, 0], [0, 0, 5]]), tilesets=[tileset]),
                          compose(12, 8, (cut(self.ROCK, 9, 1, 2, 2), 1, 0), (cut(self.ROCK, 5, 5, 2, 2), 9, 4)))

    def test_render_order(self):
        tile = cut(self.ROCK, 0, 0, 6, 6)
        for order in ("right-down", "right-up", "left-down", "left-up"):
            rows, columns = range(2)[::-1 if "up" in order else 1], range(3)[::-1 if "left" in order else 1]
            expected = compose(12, 8, *((tile, 4 * x, 4 * y - 2) for y in rows for x in columns))
            for corner in (None, (0, 0)):
                self.assert_draws(level(tile_layer([[1] * 3] * 2, corner=corner), tilesets=[sheet(tilewidth=6, tileheight=6)],
                                        renderorder=order, infinite=bool(corner)), expected)

    def test_collection_with_gaps_and_parts(self):
        tree = noise(2, 5, 7)
        self.put("tree.png", png(tree))
        tiles = [{"id": 7, "image": "tree.png"}, {"id": 2, "image": "rock.png", "x": 3, "y": 1, "width": 2, "height": 3},
                 {"id": 3, "image": "./rock.png", "x": 10, "y": 6}, {"id": 4, "image": "missing.png"}]
        drawing = self.draw(level(tile_layer([[0, 0, 103], [107, 0, 102]]), tilesets=[{"firstgid": 100, "tiles": tiles}]))
        self.assertEqual(drawing["pixels"], compose(12, 8, (cut(self.ROCK, 10, 6, 2, 2), 8, 2), (tree, 0, 1),
                                                    (cut(self.ROCK, 3, 1, 2, 3), 8, 5)))
        self.assertEqual(drawing["files"], ["map.tmx", "./rock.png", "tree.png"])

    def test_tiles_at_the_grids_size(self):
        small = [[pixel for pixel in row[:2] for _ in "12"] for row in self.ROCK[:1] * 2]
        for mode, expected in (("stretch", (small * 2, 0, 0)), ("preserve-aspect-fit", (small, 0, 1))):
            tileset = sheet(tilewidth=2, tileheight=1, tilerendersize="grid", fillmode=mode)
            self.assert_draws(level(tile_layer(ONE), tilesets=[tileset]), compose(12, 8, expected))

    def test_transparent_colour(self):
        key = next(pixel for pixel in self.ROCK[0] if pixel[3])
        keyed = [[CLEAR if pixel == key else pixel for pixel in row] for row in self.rock(1)]
        self.assertNotEqual(keyed, self.rock(1))
        tilesets = [sheet(transparentcolor="#" + bytes(key[:3]).hex()), sheet(firstgid=7)]
        self.assert_draws(level(tile_layer([[1, 7, 0], [0, 0, 0]]), tilesets=tilesets),
                          compose(12, 8, (keyed, 0, 0), (self.rock(1), 4, 0)))

    def test_infinite_map_holds_the_origin_and_its_tiles(self):
        for corner, area in (((-5, -1), [-20, -4, 20, 8]), ((2, 1), [0, 0, 20, 12])):
            drawing = self.draw(level(tile_layer(CELLS, corner=corner), tile_layer([[0]], corner=(0, 0)), infinite=True, width=99))
            self.assertEqual(drawing["area"], area)
            self.assertEqual(drawing["pixels"], compose(*area[2:],
                                                        *self.pieces(CELLS, 4 * corner[0] - area[0], 4 * corner[1] - area[1])))

    def test_empty_layer_of_an_infinite_map(self):
        text = to_xml(level(tile_layer(ONE, corner=(0, 0)), infinite=True))
        self.put("a.tmx", text.replace("</map>", '<layer width="3" height="2"><data encoding="csv">\n </data></layer></map>'))
        self.assertEqual(self.draw_file("a.tmx")["pixels"], self.rock(1))

    def test_groups(self):
        inner = tile_layer(CELLS, offsetx=-3, offsety=0.4, parallaxx=0.5, opacity=0.5, properties=properties(a=1),
                           **{"class": "solid"})
        near = group("near", inner, offsetx=1, parallaxy=2, tintcolor="#ff8000", properties=properties(a=2, b=2))
        document = level(group("all", near, offsety=2, parallaxx=0.5, opacity=0.5, tintcolor="#8080ff"),
                         group("off", tile_layer(CELLS), visible=False), parallaxoriginx=128, parallaxoriginy=-9.5,
                         backgroundcolor="#102030")
        shown = self.describe(document, "--property=a", "--property=b")
        self.assertEqual(shown["layers"][0], {
            "kind": "tiles", "name": "ground", "path": "all/near/ground", "class": "solid", "properties": {"a": "1", "b": "2"},
            "visible": True, "offset": [-2, 2.4], "parallax": [0.25, 2], "opacity": 0.25, "tint": 0xff804000, "objects": [],
            "empty": False})
        self.assertEqual((shown["layers"][1]["visible"], shown["origin"], shown["background"]), (False, [128, -9.5], 0xff102030))
        self.assert_draws(document, [[(round(r * 128 / 255), round(g * 64 / 255), 0, 64) if a else CLEAR for r, g, _, a in row]
                                     for row in compose(12, 8, *self.pieces(CELLS, -2, 2))])
        self.assert_draws(document, compose(12, 8, *self.pieces(CELLS)), "--layer=off/ground")

    def test_blending_and_remarks(self):
        self.put("flat.png", png([[(200, 0, 0, 255)] * 4 + [(0, 100, 0, 51)] * 4] * 4))
        tiles = [{"id": 5, "animation": [{"tileid": 0, "duration": 9}, {"tileid": 1, "duration": 9}]}]
        document = level(tile_layer([[0, 6, 0], [0, 0, 0]]), tile_layer([[0, 2, 2], [0, 0, 0]], name="mist"),
                         tilesets=[sheet(image="flat.png", tiles=tiles)])
        drawing = self.draw(document)
        self.assertEqual(drawing["pixels"][0][::4], [CLEAR, (160, 20, 0, 255), (0, 100, 0, 51)])
        self.assertEqual((drawing["animated"], drawing["translucent"]),
                         (["ground", "rock", 5, [4, 0, 4, 4]], ["mist", "rock", 1, [4, 0, 4, 4]]))
        plain = self.draw(level(tile_layer(CELLS)))
        self.assertEqual((plain["animated"], plain["translucent"]), (None, None))

    def test_tile_at_a_pixel(self):
        spots = self.dump("probe", self.save("a.tmx", level(tile_layer(ONE), tile_layer([[2, 0, 0], [0, 0, 0]], name="front"))),
                          "--area=0,0,5,4")
        back, front = ["ground", "rock", 0, [0, 0, 4, 4]], ["front", "rock", 1, [0, 0, 4, 4]]
        self.assertEqual(spots, [None if x == 4 else front if self.rock(2)[y][x][3] else back if self.rock(1)[y][x][3] else None
                                 for y in range(4) for x in range(5)])

    def test_tile_in_an_area(self):
        name = self.save("a.tmx", level(tile_layer([[0, 0, 0], [0, 3, 0]]), tile_layer([[0, 0, 0], [0, 2, 0]], name="front")))
        self.assertEqual(self.dump("find", name), ["ground", "rock", 2, [4, 4, 4, 4]])
        self.assertIsNone(self.dump("find", name, "--area=0,0,12,4"))

    def test_empty_layers(self):
        empty = [tile_layer([[0] * 3] * 2), tile_layer(CELLS, opacity=0), image_layer(""),
                 object_layer({"width": 3}, {"gid": 1, "visible": False})]
        others = [tile_layer(ONE), image_layer("absent.png"), object_layer({"gid": 1})]
        self.assertEqual([layer["empty"] for layer in self.describe(level(*empty, *others))["layers"]], [True] * 4 + [False] * 3)

    def test_image_layers(self):
        for across, down in ((False, False), (True, False), (False, True), (True, True)):
            copies = [(self.ROCK, 5 + 12 * x, -3 + 8 * y) for x in (range(-1, 3) if across else [0])
                      for y in (range(3) if down else [0])]
            self.assert_draws(level(image_layer("rock.png", offsetx=5, offsety=-3, repeatx=across, repeaty=down), image_layer(""),
                                    width=8, height=5), compose(32, 20, *copies))
        self.assert_draws(level(image_layer("rock.png", x=2, y=1)), compose(12, 8, (self.ROCK, 2, 1)))

    def test_any_part_is_that_part_of_the_whole(self):
        for seed in range(8):
            draw = random.Random(seed)
            cells = [[draw.randrange(3) | draw.randrange(8) * TRANSPOSE for _ in range(6)] for _ in range(4)]
            tileset = sheet(tilewidth=5, tileheight=7, tileoffset={"x": draw.randint(-9, 9), "y": draw.randint(-9, 9)})
            name = self.save("a.tmj", level(
                image_layer("rock.png", repeatx=True, offsetx=seed), tile_layer(cells, offsetx=draw.uniform(-9, 9), offsety=-seed),
                object_layer({"gid": 1, "x": 9.3, "y": 11, "width": 9, "height": 6, "rotation": 50 * seed}), tilesets=[tileset]))
            whole = self.draw_file(name, "--area=-20,-20,60,50")["pixels"]
            for _ in range(3):
                x, y, width, height = draw.randint(-9, 20), draw.randint(-9, 12), draw.randint(1, 12), draw.randint(1, 12)
                self.assertEqual(self.draw_file(name, f"--area={x},{y},{width},{height}")["pixels"],
                                 cut(whole, x + 20, y + 20, width, height))

    def test_level_wider_than_a_picture(self):
        name = self.save("a.tmx", level(tile_layer([[1, 2] * 10000] * 2, "zlib"), width=20000))
        self.assertEqual(self.draw_file(name, "--area=79996,4,4,4")["pixels"], self.rock(2))
        self.refuse("80000x8; the limits are 65535", "picture", name)


class Indices(MapTest):
    PALETTE = [(9, 9, 9), (200, 0, 0), (200, 0, 0)]

    def draw_with(self, *pictures, cells=((1, 2, 0),), **fields):
        tilesets = [sheet(firstgid=at, image=self.put(f"{at}.png", picture), tileheight=1) for at,
                    picture in enumerate(pictures, 1)]
        tilesets[-1].update(fields)
        return self.draw(level(tile_layer(cells), tilesets=tilesets, tileheight=1, height=1))

    def picture(self, palette=PALETTE, **options):
        return write_png([[0, 1, 2, 1]], palette=palette, **options)

    def test_twin_entries_stay_apart_and_gaps_get_a_new_entry(self):
        drawing = self.draw_with(self.picture(), self.picture())
        self.assertEqual(drawing["indices"], [0, 1, 2, 1] * 2 + [3] * 4)
        self.assertEqual(drawing["palette"], [(*colour, 255) for colour in self.PALETTE] + [CLEAR])

    def test_gaps_take_the_palettes_clear_entry(self):
        drawing = self.draw_with(self.picture(extra=chunk(b"tRNS", b"\0")), self.picture(), transparentcolor="#090909")
        self.assertEqual((drawing["indices"], drawing["palette"][0]), ([0, 1, 2, 1] * 2 + [0] * 4, CLEAR))

    def test_colour_that_only_one_tileset_makes_clear(self):
        self.assertEqual(self.draw_with(self.picture(), self.picture(), transparentcolor="#090909")["indices"][:8],
                         [0, 1, 2, 1, 3, 1, 2, 1])

    def test_full_palette_gives_up_an_unused_entry(self):
        self.assertEqual(self.draw_with(*[self.picture(self.PALETTE + [(1, 1, 1)] * 253)] * 2)["indices"][-1], 255)

    def test_other_palettes_lose_the_indices(self):
        for other in (self.picture(self.PALETTE[::-1]), png([[(9, 9, 9, 255)] * 4])):
            drawing = self.draw_with(self.picture(), other)
            self.assertEqual((drawing["indexed"], drawing["pixels"][0][1]), (False, (200, 0, 0, 255)))


class Objects(MapTest):
    def objects(self, document, *options):
        return self.describe(document, *options)["layers"][0]["objects"]

    def test_fields(self):
        thing = {"name": "<é & \"a\">", "type": "cloud", "gid": 2 | FLIP_X, "x": 1.5, "y": 9, "width": 8, "height": 4,
                 "rotation": 450,
                 "visible": False, "opacity": 0.5}
        tile, shape, old = self.objects(level(object_layer(thing, {"x": 3, "y": 4, "width": 5, "class": "door"}, {"gid": 1, "y": 4},
                                                           offsetx=10, opacity=0.5)))
        self.assertEqual(tile, {"id": 1, "name": thing["name"], "class": "cloud", "properties": {}, "box": [11.5, 5, 8, 4],
                                "rotation": 90,
                                "pivot": [11.5, 9], "opacity": 0.25, "flips": [True, False, False], "visible": False, "tile": True,
                                "animated": False, "text": False})
        self.assertEqual((shape["box"], shape["class"], shape["tile"], old["box"]), ([13, 4, 5, 0], "door", False, [10, 0, 4, 4]))

    def test_text_and_animation(self):
        tileset = sheet(tiles=[{"id": 1, "animation": [{"tileid": 2, "duration": 9}, {"tileid": 3, "duration": 9}]}])
        shown = self.objects(level(object_layer({"gid": 1}, {"gid": 2}, {"text": {"wrap": True}}), tilesets=[tileset]))
        self.assertEqual([(entry["animated"], entry["text"]) for entry in shown], [(False, False), (True, False), (False, True)])

    def test_alignment(self):
        names = "topleft top topright left center right bottomleft bottom bottomright unspecified".split()
        tilesets = [sheet(firstgid=1 + 6 * at, objectalignment=name, tileoffset={"x": 1, "y": 0}) for at, name in enumerate(names)]
        things = [{"gid": entry["firstgid"], "x": 20, "y": 30, "width": 8, "height": 4} for entry in tilesets]
        self.assertEqual([entry["box"][:2] for entry in self.objects(level(object_layer(*things), tilesets=tilesets))],
                         [[x, y] for y in (30, 28, 26) for x in (22, 18, 14)] + [[22, 26]])

    def test_picture_is_flipped_but_not_scaled(self):
        width, pixels = self.objects(level(object_layer({"gid": 5 | FLIP_Y, "width": 9, "height": 9})), "--pictures")[0]["picture"]
        self.assertEqual((width, [struct.pack(">I", pixel) for pixel in pixels]),
                         (4, [bytes([alpha, *rgb]) for row in self.rock(5 | FLIP_Y) for *rgb, alpha in row]))

    def test_drawing(self):
        things = [{"gid": 1, "x": 1, "y": 6}, {"gid": 2, "x": 2, "y": 5}, {"gid": 3, "y": 4, "visible": False},
                  {"width": 9, "height": 9}]
        pieces = (self.rock(1), 1, 2), (self.rock(2), 2, 1)
        self.assert_draws(level(object_layer(*things)), compose(12, 8, *pieces[::-1]))
        self.assert_draws(level(object_layer(*things, draworder="index")), compose(12, 8, *pieces))
        wide = [[pixel for pixel in row for _ in "12"] for row in self.rock(1)]
        self.assert_draws(level(object_layer({"gid": 1, "x": 3, "y": 0, "width": 8, "height": 4, "rotation": 90})),
                          compose(12, 8, (flipped(wide, TRANSPOSE | FLIP_X), 3, 0)))

    def test_templates(self):
        tile = {"id": 1, "class": "of tile", "properties": properties(a="tile", b="tile", c="tile")}
        base = {"name": "base", "gid": 51 | FLIP_Y, "width": 4, "height": 4, "rotation": 30,
                "properties": properties(a="base", b="base")}
        for tileset, template in (("rock.tsx", "parts/a.tj"), ("rock.tsj", "parts/a.tx")):
            self.save(tileset, sheet(type="tileset", tiles=[tile]))
            self.save(template, {"type": "template", "tileset": {"firstgid": 50, "source": f"../{tileset}"}, "object": base})
            own = {"template": template, "name": "own", "type": "mine", "gid": 1, "rotation": 0, "properties": properties(a="own")}
            shown = self.objects(level(object_layer({"template": template, "x": 2, "y": 8}, own)),
                                 *(f"--property={name}" for name in "abc"))
            self.assertEqual([[entry[key] for key in ("name", "class", "box", "rotation", "flips", "properties")]
                              for entry in shown], [
                ["base", "of tile", [2, 4, 4, 4], 30, [False, True, False], {"a": "base", "b": "base", "c": "tile"}],
                ["own", "mine", [0, -4, 4, 4], 0, [False, False, False], {"a": "own", "b": "base"}]])

    def test_properties(self):
        values = properties(n=2, f=0.1, yes=True, lines="a\n<b>", empty="", camera={"speed": {"x": 1.5}}, **{"a.b": "dotted"})
        values.append({"name": "list", "type": "list", "value": [{"type": "int", "value": 7}, {"value": "x"}]})
        expected = {"n": "2", "f": "0.1", "yes": "true", "lines": "a\n<b>", "empty": "", "camera.speed.x": "1.5", "a.b": "dotted",
                    "list.1": "x", "list": "7,x"}
        shown = self.describe(level(properties=values), "--number=f", "--property=camera", "--property=no",
                              *(f"--property={name}" for name in expected))
        self.assertEqual((shown["properties"], shown["number"]), (expected, 0.1))
        self.assertEqual(self.dump("list", "map.tmx", "--number=no")["number"], -1)
        self.refuse('yes is "true", but must be a number', "list", "map.tmx", "--number=yes")

    def test_json_before_tiled_1_2(self):
        tileset = {"firstgid": 1, "tiles": {"3": {"image": "rock.png", "type": "old"}},
                   "tileproperties": {"3": {"a": 5}, "9": {"a": 6}}}
        document = level(object_layer({"gid": 4, "y": 8, "type": ""}), tilesets=[tileset], version=1, properties={"a": True})
        del document["type"]
        shown = self.dump("list", self.save("old.json", document), "--property=a")
        thing = shown["layers"][0]["objects"][0]
        self.assertEqual((shown["properties"], thing["properties"], thing["class"]), ({"a": "true"}, {"a": "5"}, "old"))
        self.assertEqual(self.draw_file("old.json")["pixels"], self.ROCK)
        self.assertTrue(self.dump("sniff", "old.json"))


class Files(MapTest):
    def test_as_people_save_them(self):
        self.put("Années 80/tuiles/ROCHE É.PNG", png(self.ROCK))
        forms = [("utf-8", "", "\r\n"), ("utf-8", "", "\r"), ("utf-8", "\ufeff", "\n"), ("utf-16-le", "\ufeff", "\r\n"),
                 ("utf-16-be", "\ufeff", "\n")]
        for codec, mark, newline in forms:
            for name, tileset in (("NIVEAU É.TMX", "ROCHE.TSJ"), ("NIVEAU É.TMJ", "ROCHE.TSX")):
                paths = [self.save(f"Années 80/cartes/{name}",
                                   level(tile_layer(ONE), tilesets=[{"firstgid": 1, "source": f"..\\tuiles\\{tileset}"}])),
                         self.save(f"Années 80/tuiles/{tileset}", sheet(type="tileset", image="ROCHE É.PNG"))]
                for path in paths:
                    self.put(path, (mark + self.get(path).decode().replace("\n", newline)).encode(codec))
                drawing = self.draw_file(paths[0], command="picture")
                self.assertEqual(drawing["pixels"], compose(12, 8, (self.rock(1), 0, 0)))
                self.assertEqual(drawing["files"][1:], [f"Années 80/cartes/../tuiles/{file}" for file in (tileset, "ROCHE É.PNG")])
                self.assertTrue(self.dump("sniff", paths[0]))

    def test_what_is_not_used_is_not_read(self):
        tilesets = [{"firstgid": 20, "source": "missing.tsx"}, sheet(), sheet(firstgid=7, image="missing.png")]
        document = level(image_layer("sketch.jpg", visible=False), tile_layer(ONE), tilesets=tilesets)
        self.assertEqual(self.draw(document)["files"], ["map.tmx", "rock.png"])

    def test_old_doctype_comments_and_unknown_elements(self):
        prologue = '<?note <tileset ?><!-- <tileset> -->\n<!DOCTYPE map SYSTEM "map.dtd">\n'
        text = to_xml(level(tile_layer(ONE))).replace("<map", prologue + "<map")
        self.put("map.dtd", "not to be read")
        self.put("a.tmx", text.replace("<layer", '<editorsettings><export target="x"/></editorsettings><layer'))
        self.assertEqual(self.draw_file("a.tmx")["pixels"], compose(12, 8, (self.rock(1), 0, 0)))
        self.assertTrue(self.dump("sniff", "a.tmx"))

    def test_text_in_xml(self):
        text = """<properties><property name="a"><![CDATA[<é>]]>&#10;&amp;</property>
                  <property name="b" type="class">
                   <properties><property name="c" value="&#38;é"/></properties>
                  </property></properties>"""
        self.put("a.tmx", to_xml(level()).replace("UTF-8", "ISO-8859-1").replace("</map>", text + "</map>"))
        shown = self.dump("list", "a.tmx", "--property=a", "--property=b.c")
        self.assertEqual(shown["properties"], {"a": "<é>\n&", "b.c": "&é"})

    def test_embedded_picture(self):
        image = f'<image format="png"><data encoding="base64">{base64.b64encode(png(self.ROCK)).decode()}</data></image>'
        self.put("a.tmx", to_xml(level(image_layer("x"))).replace('<image source="x"/>', image))
        self.assertEqual(self.draw_file("a.tmx")["pixels"], self.ROCK)

    def test_standard_input_and_pictures(self):
        self.assertEqual(self.dump("picture", "-", stdin=to_xml(level(tile_layer(ONE))).encode())["files"], ["-", "rock.png"])
        self.assertEqual(self.draw_file("rock.png", command="picture")["pixels"], self.ROCK)

    def test_what_is_not_a_map(self):
        others = [self.save(f"a.{kind}", sheet(type="tileset")) for kind in ("tsx", "tsj")]
        others += [self.save("a.tx", {"type": "template", "object": {}}), "rock.png", self.put("empty", ""),
                   self.put("b.xml", "<mapping/>"),
                   self.put("asset.json", '{"version": 1, "tool": "beam-zx", "layers": [], "files": []}')]
        for name in others:
            self.assertFalse(self.dump("sniff", name), name)
            self.refuse("is not a Tiled map", "list", name)
        self.refuse("not a PNG, GIF, .* or a Tiled map", "picture", "empty")

    def test_many_maps_at_once(self):
        names = [self.save(f"{at}.tmx", level(tile_layer(CELLS, ENCODINGS[at % 6]))) for at in range(24)]
        self.beam("draw", "-j8", *names, "--raw", "%.raw")
        self.assertEqual(len({self.get(f"{at}.raw") for at in range(24)}), 1)
