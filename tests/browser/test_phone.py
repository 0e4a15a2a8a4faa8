from playwright.sync_api import expect


def test_on_a_phone_the_first_lesson_and_then_each_target_are_in_view(visit):
    visitor = visit(viewport={"width": 390, "height": 800})
    invitation = visitor.page.get_by_test_id("stMain").get_by_role("button", name="New here? Start lesson 1")
    expect(invitation).to_be_in_viewport()
    invitation.click()
    visitor.sees("step 1 of")
    for _ in range(3):
        visitor.press("Next")
    expect(visitor.page.locator(".st-key-diffused")).to_be_in_viewport(ratio=0.9)
