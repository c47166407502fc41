### For someone who writes or taps faster than the bot allows.

too-fast-tap = Слишком быстро. Подождите несколько секунд и нажмите ещё раз.
too-fast-message = Слишком много сообщений подряд, последние пришлось пропустить. Подождите полминуты и отправьте их ещё раз.
