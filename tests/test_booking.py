"""A visitor's way from a link to a request, and on to a confirmed booking."""


async def test_three_taps_send_a_request_and_one_approves_it(studio):
    vera = await studio.visitor()
    await vera.tap("Haircut", "11:00")
    await vera.share_contact()
    assert "Request received" in vera.text
    assert not vera.saw("confirmed")

    assert await studio.admin.tap("Approve") == "Approved by Adam"
    assert vera.sent[-1] == (
        "🟢 Your booking is confirmed\n\n"
        "Haircut with Anna · £35\n"
        "🗓 Thu 14 Jan, 11:00–12:00 (London time)\n"
        "📍 Lotus Studio, 12 Mill Lane"
    )
    assert "Approved by Adam" in studio.card().text
    assert len(studio.group.sent) == 1
    assert await studio.active() == [("Vera", "11:00", "confirmed")]
