"""Looking up a word, and playing with a dictionary of one's own."""

from playwright.sync_api import expect

from tests.service.page.users import Mouse


def test_a_word_is_looked_up_and_linked_to_its_meaning(user):
    user.visit("lastword", record="game: lastword\nstart: FASTENSEA\n1. I@c5")
    meaning = "https://en.wiktionary.org/wiki/Special:Search?search={}&go=Go"
    expect(user.news.get_by_role("link", name="TINE")).to_have_attribute("href", meaning.format("tine"))
    user.press("Look up a word")
    user.field("A word, or some letters").fill("tset")
    user.press("Look up")
    found = user.key("Look up a word")
    expect(found).to_contain_text("TSET is not in this game’s dictionary")
    expect(found.get_by_role("link", name="TEST")).to_have_attribute("href", meaning.format("test"))


def test_a_dictionary_of_ones_own_brings_its_alphabet(browser, spanish_service):
    with browser.new_context(base_url=spanish_service.url) as context:
        user = Mouse(context.new_page())
        user.visit("lastword", start="AOSSOLMAR")
        user.put_letter("Ñ", "c4")
        expect(user.news.get_by_role("link", name="AÑO").first).to_have_attribute(
            "href", "https://es.wiktionary.org/wiki/Special:Search?search=a%C3%B1o&go=Go"
        )
        user.visit("lastword", grid="AOSSOLMAR")
        user.press(user.cell("d4"))
        user.type("ñé")
        assert user.rows()[3] == "...ÑES..."
