from tableside.text.names import answering_to, fold, name_key
from tableside.text.typed import tidy


def test_case_spaces_and_apostrophes_make_no_other_name():
    assert name_key(" Oddny’s  BAR") == name_key("oddny's bar")


def test_an_accent_makes_another_name_but_is_found_without_it():
    assert name_key("Zoë") != name_key("Zoe")
    assert fold("Zoë’s") == fold("ZOE'S")


def test_a_whole_name_comes_before_part_of_one():
    cast = ["Ada Quill", "Ada", "Ben"]
    assert answering_to("ada", cast, str) == ["Ada"]
    assert answering_to("ad", cast, str) == ["Ada Quill", "Ada"]


def test_long_text_keeps_its_lines_and_tabs_and_no_other_control():
    assert tidy("a\r\n\tb\x1b\u202e\u2028c", long=True) == "a\n\tb\nc"
