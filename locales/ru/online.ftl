### Online services: a client's own clock.
ask-city = 🌍 <b>В каком вы городе?</b> Напишите город или страну, и я покажу время по вашим часам.
city-keep = Оставить время студии ({ $zone })
city-known = 🌍 Время онлайн-встреч теперь по вашим часам: { $zone }, сейчас { $time }.
change-city = Изменить город
profile-zone = Часовой пояс: { $zone }
series-hour-shifts = 🕒 У вас и у студии часы переводят по-разному, поэтому с { DATE($day) } встреча у вас будет в { $time }.
your-time = у вас { $when }
