version: 1
bindings:
  - {action: jump, control: Space}
  - {action: walk, control: A, scale: -1, set: keys}
  - {action: look, control: Pad Right Y, dead_zone: 0.25, inverted: true, player: 1}
  - {action: fire, control: Pad Right Trigger, threshold: 0.5}
  - action: crouch
    control: Control+Shift+C
    toggle: true
  - {action: back, control: Escape, context: menu, frame_only: true}
  - {action: wave, control: none}
