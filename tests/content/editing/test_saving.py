import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.content.catalog import load_content
from game.content.editing.document import Document
from game.content.editing.patch import patched
from game.content.editing.values import ABSENT
from game.content.jsontext import JsonText
from game.errors import BadInputError
from game.storage import shipped
from tests.scenes import FROZEN, HOMING

MESSY = """\ufeff// My spells\r
{\r
\t"追踪": { "Type" : 1.0, "mine": [1e2, "\\u00e9"],\r
\t\t"meta": {"HOMING": 3.0, /* cheap */ "mana_cost": 8,}},\r
\t// The old one\r
\t"old": {"type": 0} // keep me\r
}\r
"""


def saved(book):
    book.save(book.plan_save())
    return (book.folder.path / "spells.json").read_bytes().decode()


@pytest.fixture
def book(tmp_path):
    (tmp_path / "spells.json").write_bytes(MESSY.encode())
    return Document(tmp_path, [FROZEN])


def test_opening_and_saving_the_real_data_changes_no_byte(tmp_path):
    shutil.copytree(shipped("data"), tmp_path / "data")
    book = Document(tmp_path / "data", [])
    book.set_value("spells", HOMING, ("meta", "homing"), 4.5)
    book.undo()
    assert (book.plan_save(), book.unsaved) == ([], False)


def test_saving_changes_only_what_was_edited(book):
    book.set_value("spells", "追踪", ("meta", "homing"), 4.5)
    assert saved(book) == MESSY.replace("3.0", "4.5")
    book.set_value("spells", "追踪", ("meta", "bounce"), 2)
    book.set_value("spells", "old", ("meta", "speed"), ABSENT)
    assert saved(book) == MESSY.replace("3.0", "4.5").replace("8,}", '8, "bounce": 2,}')


def test_a_rename_keeps_its_place_and_a_new_entry_leaves_comments_where_they_are(book):
    book.rename("spells", "追踪", "seek")
    book.create("spells", "新", {"type": 0})
    assert saved(book) == MESSY.replace("追踪", "seek").replace(
        " // keep me", ', // keep me\r\n\t"新": {\r\n\t  "type": 0\r\n\t}'
    )


def test_a_save_that_loses_a_comment_warns_and_keeps_a_backup(book):
    book.delete("spells", "old")
    (change,) = book.plan_save()
    assert "would lose 1 comment" in change.warning
    assert [copy.read_bytes() for copy in book.save([change])] == [MESSY.encode()]


def test_a_save_over_a_changed_file_warns_and_keeps_a_backup(book, tmp_path):
    book.set_value("spells", "old", ("display_name",), "Mine")
    (tmp_path / "spells.json").write_text("half of someone's edit")
    (change,) = book.plan_save()
    assert "changed on disk" in change.warning
    assert [copy.read_text() for copy in book.save([change])] == ["half of someone's edit"]


def test_renaming_a_shipped_entry_updates_its_references(book, tmp_path):
    book.rename("effects", "mercy", "grace")
    book.rename("effects", "burn", "singe")
    book.rename("enemies", "hunter", "hound")
    saved(book)
    content = load_content(FROZEN, tmp_path)
    assert content.to_data()["waves"] == book.content.to_data()["waves"]
    assert (content.spells["fire_bolt"].meta.effects, content.rules.player.when_hurt) == (
        ("singe",),
        ("grace",),
    )
    assert "burn" not in content.effects


def test_a_delete_that_would_break_a_reference_says_which(book):
    with pytest.raises(BadInputError, match=r"spells.json: fire_bolt.meta.effects\[0\]"):
        book.delete("effects", "burn")


keys = st.sampled_from(("a", "b", "c", "字", '"//', ",}"))
values = st.recursive(
    st.none() | st.integers(0, 3) | st.sampled_from((1.0, True, "/*", "é")),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner, max_size=4),
    max_leaves=8,
)
documents = st.dictionaries(keys, values, max_size=4)


@given(
    documents,
    documents,
    st.sampled_from((None, 2, "\t")),
    st.booleans(),
    st.sampled_from(("utf-8", "utf-16")),
)
def test_a_patched_file_holds_exactly_the_new_value(old, new, indent, commented, encoding):
    text = json.dumps(old, indent=indent)
    file = JsonText("f", (text.replace("\n", " // a, b\n") if commented else text).encode(encoding))
    for wanted in (new, old | new, {key: old[key] for key in list(old)[1:]}):
        assert json.dumps(JsonText("f", patched(file, wanted)).value, sort_keys=True) == json.dumps(
            wanted, sort_keys=True
        )
    assert patched(file, old) == file.raw


def test_renaming_again_after_a_save_still_changes_only_the_id(book):
    for old, new in (("追踪", "b"), ("b", "c")):
        book.rename("spells", old, new)
        assert saved(book) == MESSY.replace("追踪", new)


@pytest.mark.parametrize(
    ("walls", "text"),
    [
        ([[1, 1, 1, 1], [3, 3, 3, 3]], "[\n  [1,1,1,1],\n  // east\n  [3, 3, 3, 3.0]\n]"),
        (
            [[2, 2, 2, 2], [3, 3, 3, 3], [4, 4, 4, 4], [5, 5, 5, 5]],
            "[\n  [2,2,2,2],\n  // east\n  [3, 3, 3, 3.0],\n  [4, 4, 4, 4],\n  [5, 5, 5, 5]\n]",
        ),
    ],
)
def test_a_list_that_grows_or_shrinks_keeps_the_text_and_comments_of_what_stays(walls, text):
    before = JsonText("a", b'{"walls": [\n  [1,1,1,1],\n  [2,2,2,2],\n  // east\n  [3, 3, 3, 3.0]\n]}')
    walls = [[3, 3, 3, 3.0] if wall[0] == 3 else wall for wall in walls]
    assert patched(before, {"walls": walls}).decode() == f'{{"walls": {text}}}'
