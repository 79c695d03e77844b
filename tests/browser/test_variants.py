from playwright.sync_api import expect


def test_yukon_lights_its_own_neighbours_and_explains_its_own_rule(open_table):
    table = open_table("/deal/1/?variant=yukon", settings={})
    expect(table.page.locator("#notice")).to_contain_text("of the opposite colour", use_inner_text=True)
    table.page.mouse.move(*table.point_on(table.card("7D")))
    assert table.marked("neighbour") == {"8C", "8S", "6S", "6C"}
    table.tap("7D")
    expect(table.page.locator("#remark")).to_contain_text(" needs ")


def test_a_sister_game_is_chosen_under_new_game_and_a_pasted_link_brings_its_rules(open_table, server):
    table = open_table()
    table.press("New Game")
    table.page.get_by_role("radio", name="Russian").check()
    table.page.get_by_role("button", name="Easy Easy to win").click()
    expect(table.page.locator("#level")).to_have_text("Russian · Easy")
    table.press("New Game")
    table.page.get_by_text("deal number or link").click()
    table.page.get_by_label("deal number or link").fill(f"{server.url}/deal/7/?level=easy&variant=yukon")
    table.press("Play")
    expect(table.page.locator("#deal")).to_have_text("Yukon · Easy · Deal 7")
    table.press("Yukon · Easy · Deal 7")
    expect(table.page.get_by_text("Yukon. Any card can fill an empty column.")).to_be_visible()


def test_a_link_keeps_its_own_rule_for_spaces_and_the_tick_does_not_stay(open_table, server):
    table = open_table()
    for typed, label in [("22", "Any card can"), (f"{server.url}/deal/7/", "Only a King")]:
        table.press("New Game")
        table.page.get_by_text("deal number or link").click()
        expect(table.page.get_by_label("Any card can fill an empty column (Easy)")).not_to_be_checked()
        table.page.get_by_label("deal number or link").fill(typed)
        table.page.get_by_label("Any card can fill an empty column (Easy)").check()
        table.press("Play")
        expect(table.page.locator("#deal-rules")).to_contain_text(label)


def test_play_another_deals_the_game_that_is_chosen_below_it(open_table):
    table = open_table("/?level=easy")
    table.press("New Game")
    table.page.get_by_role("radio", name="Yukon").check()
    table.page.locator("#deal-again").click()
    expect(table.page.locator("#level")).to_have_text("Yukon · Easy")


def test_the_number_of_a_deal_that_was_played_here_opens_under_the_same_rules(open_table):
    table = open_table("/deal/22/?level=easy")
    table.play_any_move()
    for typed, title, rules, moves in [
        ("#22", "Easy · Deal 22", "Any card can", 1),
        ("223", "Deal 223", "Only a King", 0),
    ]:
        table.new_game("classic")
        table.press("New Game")
        table.page.get_by_text("deal number or link").click()
        table.page.get_by_label("deal number or link").press_sequentially(typed)
        table.press("Play")
        expect(table.page.locator("#deal")).to_have_text(title)
        expect(table.page.locator("#deal-rules")).to_contain_text(rules)
        table.expect_moves(moves)
