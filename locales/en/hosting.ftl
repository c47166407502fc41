## To owners, about the server

outage-begun =
    ⚠️ <b>I can’t save anything just now</b>, so nobody can book, move or cancel, and reminders are waiting.

    Please tell whoever runs the bot’s server: its disk may be full, or its database locked or down. <code>slotkeeper doctor</code> there will say which. I’ll write again when it’s over.
outage-over = ✅ I can save again, and bookings work as usual. Anyone who tried in the meantime may need to try once more.

## A self-hosted Bot API server

refusal-file_out_of_reach = I can’t reach the files that my Bot API server keeps, so sending it again won’t help. Please tell whoever runs the bot: its log has the cause.
