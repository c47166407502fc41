### Classes and their seats.

## To the visitor

seats = { $count ->
        [one] { $count } место
        [few] { $count } места
       *[many] { $count } мест
    }
seats-left = { $time } · { seats }
session-waitlist = { $time } · 🔔 Ждать место
session-full = { $time } · мест нет
seat-more = + Ещё место
seat-fewer = − Убрать место
another-seat = Занять ещё место
refusal-full = Увы, свободных мест не хватает.
refusal-have_seat = У вас уже есть место на этом занятии.
reason-session_cancelled = Занятие не состоится

## To staff

menu-classes = Занятия и списки участников
sessions = { $count ->
        [0] Ближайших занятий нет.
       *[other] <b>Ближайшие занятия</b>
    }
open-roster = Участники
roster =
    <b>{ $service }</b> · { $when }
    Занято мест: { $taken } из { $seats }
cancel-session = Отменить занятие
sure-cancel-session = <b>Отменить занятие «{ $service }» { DATE($when) }?</b> Все участники получат сообщение.
session-cancelled = Занятие «{ $service }» ({ $when }) отменено. Отменённых записей: { $count }.
refusal-class_clash = { $resource }: в это время занятие «{ $service }», { $when }.
mistake-class-clash = В { $time } ресурс «{ $resource }» уже занят на занятии «{ $other }».
mistake-not-theirs = Этот ресурс не участвует в услуге.
