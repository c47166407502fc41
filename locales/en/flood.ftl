### For someone who writes or taps faster than the bot allows.

too-fast-tap = That’s too fast for me. Please wait a few seconds and tap again.
too-fast-message = That’s too many messages at once, so I skipped the last ones. Please wait half a minute and send them again.
