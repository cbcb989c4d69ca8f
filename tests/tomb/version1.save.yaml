tern_save: 1
version: 0
game: Tern Tomb
resources:
  TombCamera: {eye: {x: {value: 4696}, y: {value: 979}, z: {value: 35110}}, target: {x: {value: 5000}, y: {value: 968}, z: {value: 35742}}, room: 14, cut: false, mode: TOMB_CHASE_CAMERA, field_of_view: {value: 0}, roll: {value: 0}, scene: {running: false, frame: 0, origin: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, yaw: {value: 0}}, wish: {mode: TOMB_CHASE_CAMERA, angle: {value: 0}, elevation: {value: 0}, distance: {value: 0}, centered: false}, shake: {value: 0}, shot: {spot: -1, item: 17, left: {value: -1}, divisor: 1, heavy: false}, used_spots: [], last_spot: -1, named: false, look_at: -1, looked_at: -1, gaze: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, on_item: false, placed: true, steady_eye: {x: {value: 4696}, y: {value: 979}, z: {value: 35110}}, steady_target: {x: {value: 5000}, y: {value: 968}, z: {value: 35742}}, steady_room: 14}
  TombInventory: {guns: [true, false, false, false], ammo: [0, 2, 0, 0], chosen: TOMB_PISTOLS, small_medipacks: 0, large_medipacks: 1, scions: 0, puzzle_pieces: [0, 0, 0, 0], keys: [0, 0, 0, 0], lead_bars: 0, quest_items: [0, 0]}
  TombErrands: {used: 0, offered: 0, taken: 0, asked: false}
  TombPlan: {level: {file: the temple, hash: 1}, moved: false, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, yaw: {value: 0}, kit: {guns: [true, false, false, false], ammo: [0, 0, 0, 0], chosen: TOMB_PISTOLS, small_medipacks: 0, large_medipacks: 0, scions: 0, puzzle_pieces: [0, 0, 0, 0], keys: [0, 0, 0, 0], lead_bars: 0, quest_items: [0, 0]}, watched: false}
  TernScenarioState: {running: level, next: "", pending: false}
  TombFlow: {phase: TOMB_IN_LEVEL, part: TOMB_PART_STORY, step: 1, time: {value: 7396}, title: The Temple of the Tern, tally: {time: {value: 7396}, secrets: 1, secret_total: 1, kills: 3, pickups: 3}, total: {time: {value: 0}, secrets: 0, secret_total: 0, kills: 0, pickups: 0}, turn: 4, cues: [{track: 3, tick: 329}, {track: 57, tick: 63}, {track: 0, tick: 0}, {track: 0, tick: 0}], played: 1, earlier: {time: {value: 0}, secrets: 0, secret_total: 0, kills: 0, pickups: 0}, kit: {guns: [true, false, false, false], ammo: [0, 0, 0, 0], chosen: TOMB_PISTOLS, small_medipacks: 0, large_medipacks: 0, scions: 0, puzzle_pieces: [0, 0, 0, 0], keys: [0, 0, 0, 0], lead_bars: 0, quest_items: [0, 0]}, untold: false, failed: false, heard: 3}
  TernTime: {tick: 7459, seconds: 248.63333333333333, seed: 0, dt: 0.033333335}
  TernInput: {count: 0, slots: []}
  TombState:
    level: {file: the temple, hash: 1}
    items: [e0v2, e1v2, e2v2, e3v2, e4v2, e5v2, e6v2, e7v2, e8v2, e9v2, e10v2, e11v2, e12v2, e13v2, e14v2, e15v2, e16v2, e17v2, e18v2, e19v2, e20v2, e21v2, e22v2, e23v2, e24v2, e25v2, e26v2, e27v2, e28v2, e29v2, e30v2, e31v2, e32v2, e33v2, e34v2, e35v2, e36v2, e37v2, e38v2, e39v2, e40v2, e41v2, e42v2, e43v2, e44v2, e45v2, e46v2, e47v2, e48v2, e49v2, e50v2, e51v2, e52v2, e53v2, e54v2, e55v2, e56v2, e57v2, e58v2, e59v2, e60v2, e61v2, e62v2, e63v2, e64v2, e65, e66, e67, e68, e69, e70, e71, e72, e73, e74, e75, e76, e77, e78, e79, e80, e81, e82]
    slots:
      - {room: 0, alternate: -1}
      - {room: 1, alternate: -1}
      - {room: 2, alternate: -1}
      - {room: 3, alternate: -1}
      - {room: 4, alternate: -1}
      - {room: 5, alternate: -1}
      - {room: 6, alternate: -1}
      - {room: 7, alternate: -1}
      - {room: 8, alternate: -1}
      - {room: 9, alternate: -1}
      - {room: 10, alternate: -1}
      - {room: 11, alternate: -1}
      - {room: 13, alternate: 13}
      - {room: 12, alternate: -1}
      - {room: 14, alternate: -1}
      - {room: 15, alternate: -1}
      - {room: 16, alternate: -1}
    patches:
      - {item: 8, room: 7, x: 25, z: 30, rise: {value: 1024}, wall: false}
    carried: []
    lara: 0
    keys: 0
    last_keys: 0
    random: 2870889406
    flipped: true
    secrets: 1
    finished: false
    time: {value: 7396}
    flips:
      - {bits: 31, spent: false}
      - {bits: 0, spent: false}
      - {bits: 0, spent: false}
      - {bits: 0, spent: false}
      - {bits: 0, spent: false}
      - {bits: 0, spent: false}
      - {bits: 0, spent: false}
      - {bits: 0, spent: false}
      - {bits: 0, spent: false}
      - {bits: 0, spent: false}
    tracks:
      - {bits: 0, spent: false}
      - {bits: 0, spent: false}
      - {bits: 0, spent: false}
      - {bits: 31, spent: false}
    track: 3
    farewell: {value: 0}
    kills: 3
    pickups: 3
    burning: false
    embers: []
    next_spare: 0
    effect: -1
    effect_time: {value: 119}
    sink: -1
  TernFog: {color: [0, 0, 0, 0], density: 0, start: 0, end: 0, thickness: 0, height: 0}
  TombLara: {medium: TOMB_ON_LAND, hands: TOMB_HANDS_FREE, air: {value: 1800}, turn_rate: {value: 0}, move_angle: {value: -2022}, downhill: {value: -32768}, head: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, torso: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, old: {x: {value: 5000}, y: {value: 1536}, z: {value: 35742}}, leap: {value: 0}, dive_count: {value: 0}, dead_for: {value: 0}, looking: false, arms: {gun: TOMB_PISTOLS, holstered: TOMB_PISTOLS, left: {frame: 5, yaw: {value: 0}, pitch: {value: 0}, locked: false, flash: {value: 0}}, right: {frame: 5, yaw: {value: 0}, pitch: {value: 0}, locked: false, flash: {value: 0}}, target: -1, target_yaw: {value: 0}, target_pitch: {value: 0}, eager: false, fired: false}, flinch: 0, flinch_time: {value: 0}, struck: false}
  TombGame:
    title: The Flight of the Tern
    authors:
      - {name: The Tern project}
    folder: null
    lone: false
    menu: {file: DATA/TITLE.PHD, track: 2, backdrop: true}
    starts_with: [84]
    opening: []
    home: []
    story:
      - {film: FMV/DAWN.RPL, level: "", cutscene: "", statistics: false, optional: false, track: 0, title: "", secrets: -1, gives: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], takes_guns: false, takes_scions: false, outfit: false, x: {value: -2147483648}, z: {value: -2147483648}, yaw: {value: 0}, flipped: false, holsters: false}
      - {film: "", level: DATA/TEMPLE.PHD, cutscene: "", statistics: false, optional: false, track: 57, title: The Temple of the Tern, secrets: -1, gives: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], takes_guns: false, takes_scions: false, outfit: false, x: {value: -2147483648}, z: {value: -2147483648}, yaw: {value: 0}, flipped: false, holsters: false}
      - {film: "", level: "", cutscene: "", statistics: true, optional: false, track: 0, title: "", secrets: -1, gives: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], takes_guns: false, takes_scions: false, outfit: false, x: {value: -2147483648}, z: {value: -2147483648}, yaw: {value: 0}, flipped: false, holsters: false}
      - {film: "", level: "", cutscene: DATA/CUT1.PHD, statistics: false, optional: false, track: 23, title: "", secrets: -1, gives: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], takes_guns: false, takes_scions: false, outfit: false, x: {value: -2147483648}, z: {value: -2147483648}, yaw: {value: 0}, flipped: false, holsters: false}
      - {film: "", level: DATA/ROOST.PHD, cutscene: "", statistics: false, optional: false, track: 59, title: The Winter Roost, secrets: -1, gives: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], takes_guns: false, takes_scions: false, outfit: false, x: {value: -2147483648}, z: {value: -2147483648}, yaw: {value: 0}, flipped: false, holsters: false}
      - {film: "", level: "", cutscene: "", statistics: true, optional: false, track: 0, title: "", secrets: -1, gives: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], takes_guns: false, takes_scions: false, outfit: false, x: {value: -2147483648}, z: {value: -2147483648}, yaw: {value: 0}, flipped: false, holsters: false}
    tracks:
      - {id: 2, last: 0, channel: TOMB_CHANNEL_MUSIC, loop: true, volume: 1, fade_in: 0, fade_out: 1, sound: -1, file: ""}
      - {id: 5, last: 0, channel: TOMB_CHANNEL_AMBIENCE, loop: true, volume: 1, fade_in: 1, fade_out: 1, sound: -1, file: ""}
      - {id: 13, last: 0, channel: TOMB_CHANNEL_SIGNAL, loop: false, volume: 1, fade_in: 0, fade_out: 0.5, sound: 173, file: ""}
      - {id: 22, last: 25, channel: TOMB_CHANNEL_SPEECH, loop: false, volume: 1, fade_in: 0, fade_out: 0.2, sound: -1, file: ""}
      - {id: 26, last: 56, channel: TOMB_CHANNEL_SPEECH, loop: false, volume: 1, fade_in: 0, fade_out: 0.1, sound: 174, file: ""}
      - {id: 57, last: 60, channel: TOMB_CHANNEL_AMBIENCE, loop: true, volume: 1, fade_in: 1, fade_out: 1, sound: -1, file: ""}
  TombBreeds:
    breeds: []
  TernSky: {image: null, rotation: 0, intensity: 1, clouds: 0.4, ground: [0, 0, 0, 0]}
  TernAmbient: {sky: [0, 0, 0, 0], ground: [0, 0, 0, 0], intensity: 1}
entities:
  - id: e0v2
    TombItem: {index: 0, type: 0, status: TOMB_IDLE, room: 14, position: {x: {value: 5000}, y: {value: 1536}, z: {value: 35742}}, rotation: {x: {value: 0}, y: {value: -2022}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 103, frame: 1989, state: 2, goal: 2, queued: 0, health: {value: 1000}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e1v2
    TombItem: {index: 1, type: 89, status: TOMB_HIDDEN, room: 2, position: {x: {value: 15872}, y: {value: -3584}, z: {value: 23040}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: -1, frame: -1, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e82
    TombItem: {index: 82, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e3v2
    TombItem: {index: 3, type: 58, status: TOMB_RUNNING, room: 3, position: {x: {value: 18944}, y: {value: 0}, z: {value: 14848}}, rotation: {x: {value: 0}, y: {value: -16384}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 166, frame: 32, state: 1, goal: 1, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 31, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: true, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e4v2
    TombItem: {index: 4, type: 55, status: TOMB_IDLE, room: 2, position: {x: {value: 13824}, y: {value: -3584}, z: {value: 23040}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 181, frame: 45, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 31, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e5v2
    TombItem: {index: 5, type: 93, status: TOMB_HIDDEN, room: 4, position: {x: {value: 22016}, y: {value: 0}, z: {value: 17920}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: -1, frame: -1, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e2v2
    TombItem: {index: 2, type: 7, status: TOMB_FINISHED, room: 2, position: {x: {value: 13579}, y: {value: 0}, z: {value: 15504}}, rotation: {x: {value: 0}, y: {value: 31840}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 260, frame: 600, state: 11, goal: 11, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 31, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 8, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e81
    TombItem: {index: 81, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e8v2
    TombItem: {index: 8, type: 48, status: TOMB_IDLE, room: 7, position: {x: {value: 26112}, y: {value: 0}, z: {value: 31232}}, rotation: {x: {value: 0}, y: {value: 16384}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 187, frame: 0, state: 1, goal: 1, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e9v2
    TombItem: {index: 9, type: 57, status: TOMB_RUNNING, room: 8, position: {x: {value: 22016}, y: {value: 0}, z: {value: 28160}}, rotation: {x: {value: 0}, y: {value: 16384}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 162, frame: 32, state: 1, goal: 1, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 31, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: true, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e10v2
    TombItem: {index: 10, type: 94, status: TOMB_HIDDEN, room: 9, position: {x: {value: 26112}, y: {value: -2560}, z: {value: 34304}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: -1, frame: -1, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e11v2
    TombItem: {index: 11, type: 69, status: TOMB_IDLE, room: 10, position: {x: {value: 16896}, y: {value: 0}, z: {value: 28160}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 177, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e12v2
    TombItem: {index: 12, type: 68, status: TOMB_IDLE, room: 10, position: {x: {value: 15872}, y: {value: 256}, z: {value: 28160}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 176, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e13v2
    TombItem: {index: 13, type: 69, status: TOMB_IDLE, room: 10, position: {x: {value: 14848}, y: {value: 0}, z: {value: 28160}}, rotation: {x: {value: 0}, y: {value: -32768}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 177, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e14v2
    TombItem: {index: 14, type: 35, status: TOMB_FINISHED, room: 10, position: {x: {value: 12800}, y: {value: 768}, z: {value: 28160}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 200, frame: 54, state: 3, goal: 3, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 31, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e15v2
    TombItem: {index: 15, type: 35, status: TOMB_FINISHED, room: 10, position: {x: {value: 11776}, y: {value: 768}, z: {value: 28160}}, rotation: {x: {value: 0}, y: {value: 16384}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 200, frame: 54, state: 3, goal: 3, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 31, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e16v2
    TombItem: {index: 16, type: 55, status: TOMB_IDLE, room: 11, position: {x: {value: 4608}, y: {value: 0}, z: {value: 27136}}, rotation: {x: {value: 0}, y: {value: -32768}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 181, frame: 45, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 31, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e17v2
    TombItem: {index: 17, type: 65, status: TOMB_RUNNING, room: 11, position: {x: {value: 4608}, y: {value: 0}, z: {value: 35328}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 170, frame: 14, state: 1, goal: 1, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 31, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: true, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e18v2
    TombItem: {index: 18, type: 55, status: TOMB_IDLE, room: 11, position: {x: {value: 2560}, y: {value: 0}, z: {value: 37376}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 181, frame: 45, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 31, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e19v2
    TombItem: {index: 19, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e20v2
    TombItem: {index: 20, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e21v2
    TombItem: {index: 21, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e22v2
    TombItem: {index: 22, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e23v2
    TombItem: {index: 23, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e24v2
    TombItem: {index: 24, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e25v2
    TombItem: {index: 25, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e26v2
    TombItem: {index: 26, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e27v2
    TombItem: {index: 27, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e28v2
    TombItem: {index: 28, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e29v2
    TombItem: {index: 29, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e30v2
    TombItem: {index: 30, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e31v2
    TombItem: {index: 31, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e32v2
    TombItem: {index: 32, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e33v2
    TombItem: {index: 33, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e34v2
    TombItem: {index: 34, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e35v2
    TombItem: {index: 35, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e36v2
    TombItem: {index: 36, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e37v2
    TombItem: {index: 37, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e38v2
    TombItem: {index: 38, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e39v2
    TombItem: {index: 39, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e40v2
    TombItem: {index: 40, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e41v2
    TombItem: {index: 41, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e42v2
    TombItem: {index: 42, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e43v2
    TombItem: {index: 43, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e44v2
    TombItem: {index: 44, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e45v2
    TombItem: {index: 45, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e46v2
    TombItem: {index: 46, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e47v2
    TombItem: {index: 47, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e48v2
    TombItem: {index: 48, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e49v2
    TombItem: {index: 49, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e50v2
    TombItem: {index: 50, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e51v2
    TombItem: {index: 51, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e52v2
    TombItem: {index: 52, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e53v2
    TombItem: {index: 53, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e54v2
    TombItem: {index: 54, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e55v2
    TombItem: {index: 55, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e56v2
    TombItem: {index: 56, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e57v2
    TombItem: {index: 57, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e58v2
    TombItem: {index: 58, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e59v2
    TombItem: {index: 59, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e60v2
    TombItem: {index: 60, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e61v2
    TombItem: {index: 61, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e62v2
    TombItem: {index: 62, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e63v2
    TombItem: {index: 63, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e64v2
    TombItem: {index: 64, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e65
    TombItem: {index: 65, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e66
    TombItem: {index: 66, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e67
    TombItem: {index: 67, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e68
    TombItem: {index: 68, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e69
    TombItem: {index: 69, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e70
    TombItem: {index: 70, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e71
    TombItem: {index: 71, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e72
    TombItem: {index: 72, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e73
    TombItem: {index: 73, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e74
    TombItem: {index: 74, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e75
    TombItem: {index: 75, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e76
    TombItem: {index: 76, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e77
    TombItem: {index: 77, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e78
    TombItem: {index: 78, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e79
    TombItem: {index: 79, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e80
    TombItem: {index: 80, type: -1, status: TOMB_HIDDEN, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 0, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: 0, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e7v2
    TombItem: {index: 7, type: 9, status: TOMB_FINISHED, room: 7, position: {x: {value: 27194}, y: {value: 0}, z: {value: 28270}}, rotation: {x: {value: 0}, y: {value: -26368}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 266, frame: 63, state: 5, goal: 5, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 31, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e6v2
    TombItem: {index: 6, type: 9, status: TOMB_FINISHED, room: 7, position: {x: {value: 26132}, y: {value: 0}, z: {value: 26893}}, rotation: {x: {value: 0}, y: {value: -29960}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 266, frame: 63, state: 5, goal: 5, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 31, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, extra_meshes: 0, neck: {value: 0}, neck_meshes: 0, lone_mesh: {"on": false, type: 0, mesh: 0}, own: [0, 0, 0, 0, 0, 0], stepped: false, gone: false, seen: false}
    feature(tomb_level): {}
state:
  clock: 261069
  pages: [0]
  free: [e1023-e83]
  children: []
  owners:
    TombCamera: feature(tomb_level)
    TombInventory: feature(tomb_lara_rules)
    TombErrands: feature(tomb_lara_rules)
    TombPlan: feature(tomb_play)
    TernScenarioState: feature(clock)
    TombFlow: feature(tomb_sequence)
    TernTime: feature(clock)
    TernInput: feature(input)
    TombState: feature(tomb_level)
    TernFog: feature(scene)
    TombLara: feature(tomb_level)
    TernSky: feature(scene)
    TernAmbient: feature(scene)
  systems:
    scene/tree_transforms: {ran: 261067, spawns: 0}
    tomb_play/run_ambience: {ran: 261055, spawns: 0}
    tomb_sequence/run_sequence: {ran: 261068, spawns: 0}
    scene/advance_animations: {ran: 261057, spawns: 0}
    tomb_sequence/move_actors: {ran: 261043, spawns: 0}
    tomb_lara_rules/tell_of_things: {ran: 261056, spawns: 0}
    scene/moved_roots: {ran: 261066, spawns: 0}
    tomb_creatures/creatures_rest: {ran: 261049, spawns: 0}
    input/input: {ran: 261037, spawns: 0}
    scene/attach_to_joints: {ran: 261059, spawns: 0}
    tomb_play/move_camera: {ran: 261053, spawns: 0}
    physics/move_characters: {ran: 261063, spawns: 0}
    physics/physics_sync: {ran: 261061, spawns: 0}
    scene/age_emitters: {ran: 261069, spawns: 0}
    physics/physics_refresh: {ran: 261035, spawns: 0}
    physics/physics_solve: {ran: 261062, spawns: 0}
    scene/new_roots: {ran: 261065, spawns: 0}
    tomb_lara_rules/move_lara: {ran: 261051, spawns: 0}
    tomb_lara_rules/use_things: {ran: 261039, spawns: 0}
    tomb_creatures/creatures_think: {ran: 261045, spawns: 0}
    tomb_creatures/creatures_act: {ran: 261047, spawns: 0}
    tomb_play/step_things: {ran: 261041, spawns: 0}
    physics/follow_targets: {ran: 261064, spawns: 0}
  outside:
    state(physics): ""
    state(tomb level): ""
  absent: []
types:
  TombItem: [index, type, status, room, position, rotation, speed, fall_speed, airborne, animation, frame, state, goal, queued, health, timer, bits, reversed, spent, shade, hidden_meshes, touching, armed_meshes, extra_meshes, neck, neck_meshes, lone_mesh, own, stepped, gone, seen]
  TombStatus: []
  TombLength3: [x, y, z]
  TombLength: [value]
  TombAngle3: [x, y, z]
  TombAngle: [value]
  TombSpeed: [value]
  TombHealth: [value]
  TombTicks: [value]
  TombLoneMesh: ["on", type, mesh]
  feature(tomb_level): []
  TombCamera: [eye, target, room, cut, mode, field_of_view, roll, scene, wish, shake, shot, used_spots, last_spot, named, look_at, looked_at, gaze, on_item, placed, steady_eye, steady_target, steady_room]
  TombCameraMode: []
  TombScene: [running, frame, origin, yaw]
  TombCameraWish: [mode, angle, elevation, distance, centered]
  TombShot: [spot, item, left, divisor, heavy]
  TombInventory: [guns, ammo, chosen, small_medipacks, large_medipacks, scions, puzzle_pieces, keys, lead_bars, quest_items]
  TombGun: []
  feature(tomb_lara_rules): []
  TombErrands: [used, offered, taken, asked]
  TombPlan: [level, moved, room, position, yaw, kit, watched]
  TombLevelName: [file, hash]
  TernAsset: [id]
  feature(tomb_play): []
  TernScenarioState: [running, next, pending]
  feature(clock): []
  TombFlow: [phase, part, step, time, title, tally, total, turn, cues, played, earlier, kit, untold, failed, heard]
  TombPhase: []
  TombPart: []
  TombTally: [time, secrets, secret_total, kills, pickups]
  TombCue: [track, tick]
  feature(tomb_sequence): []
  TernTime: [tick, seconds, seed, dt]
  TernInput: [count, slots]
  TernActionSlot: [action, player, held, fleeting, state]
  TernAction: [value, down, pressed, released]
  feature(input): []
  TombState: [level, items, slots, patches, carried, lara, keys, last_keys, random, flipped, secrets, finished, time, flips, tracks, track, farewell, kills, pickups, burning, embers, next_spare, effect, effect_time, sink]
  TombSlot: [room, alternate]
  TombPatch: [item, room, x, z, rise, wall]
  TombLatch: [bits, spent]
  TombEmber: [position, step, room]
  TernFog: [color, density, start, end, thickness, height]
  feature(scene): []
  TombLara: [medium, hands, air, turn_rate, move_angle, downhill, head, torso, old, leap, dive_count, dead_for, looking, arms, flinch, flinch_time, struck]
  TombMedium: []
  TombHands: []
  TombArms: [gun, holstered, left, right, target, target_yaw, target_pitch, eager, fired]
  TombArm: [frame, yaw, pitch, locked, flash]
  TombGame: [title, authors, folder, lone, menu, starts_with, opening, home, story, tracks]
  TombAuthor: [name]
  TombTitlePage: [file, track, backdrop]
  TombStep: [film, level, cutscene, statistics, optional, track, title, secrets, gives, takes_guns, takes_scions, outfit, x, z, yaw, flipped, holsters]
  TombTrack: [id, last, channel, loop, volume, fade_in, fade_out, sound, file]
  TombChannel: []
  TombBreeds: [breeds]
  TombBreed: [type, health, temper, wit, nose, radius]
  TombTemper: []
  TernSky: [image, rotation, intensity, clouds, ground]
  TernAmbient: [sky, ground, intensity]
  state(physics): []
  state(tomb level): []
end: true
