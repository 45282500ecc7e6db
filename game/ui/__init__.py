"""The window and everything in it.

`shell/` owns the window and the main loop. Each frame, it passes events and time to the top screen of a
stack. The screens are in `screens/`, and reach sound, settings and capture through `services/`. They draw
with the controls in `kit/`, in immediate mode: a screen draws itself from its own state on every frame. Start
reading at `App.frame` in `shell/app.py`.
"""
