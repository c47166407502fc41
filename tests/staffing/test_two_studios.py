"""Someone who works in two studios always reads which one a command is about."""


async def test_commands_and_the_last_screen_before_a_block_name_the_studio(world, studio):
    rita = studio.admin.private
    await rita.say("/off")
    assert "Lotus Studio" not in rita.text

    other = await world.studio(name="Fern & Co")
    other.file["staff"].append({"id": rita.id, "role": "admin"})
    await other.save()
    await rita.say(f"/start {other.id}")
    commands = "today new requests waitlist classes units deals refunds clients figures export calendar off"
    for command in commands.split():
        await rita.say(f"/{command}")
        assert rita.text.partition("\n")[0].count("Fern & Co") == 1, command
    await rita.tap("Block time", "The whole studio")
    await rita.say("I'm sick 12 jan")
    assert "“I'm”" in rita.text
    await rita.say("12 jan")
    assert rita.text.startswith("Fern & Co")

    await studio.admin.pick("/off")
    assert "Lotus Studio" not in studio.admin.text
