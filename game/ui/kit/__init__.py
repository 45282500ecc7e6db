"""The interface toolkit: screens, controls and text entry. It knows nothing of the game.

The interface is immediate-mode. Every frame, each `Screen` in the `ScreenStack` draws itself from its own
state by calling `Widgets`. Each control also declares a `Zone`: a rectangle with the callbacks for clicks,
drags and keys. `Zones` sends the next input events to those callbacks. No control keeps state, so none goes
out of date when the data changes. `InputGuard` drops presses that were meant for the screen before.
`Gamepad` turns a pad's input into presses, and `PadFocus` works the same zones with them.
Start reading at `screen`, then `widgets` and `zones`.
"""
