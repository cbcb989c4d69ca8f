tern_save: 1
version: 0
game: Harbour
resources:
  Harbourmaster: {mood: 2}
  TernScenarioState: {running: "", next: "", pending: false}
  TernTime: {tick: 30, seconds: 0.5, seed: 7, dt: 0.016666668}
entities:
  - id: e0
    Vessel: {paint: 3, rig: SLOOP, hp: 40, name: Gull, tow: e2v3, holds: [1, 2, 3], speed: 2, fore: 10, aft: 20}
    Barnacles: {count: 9}
  - id: e2v3
    Vessel: {paint: 1, rig: KETCH, hp: 15, name: "Zoë", tow: e1, holds: [4, 5, 6], speed: -1, fore: 0, aft: 0}
    TernParent: {entity: e0}
    Lamp: {}
    disabled: [Lamp]
  - id: e3
    Vessel: {paint: 1, rig: KETCH, hp: 1, name: "", tow: null, holds: [0, 0, 0], speed: 0, fore: 0, aft: 0}
    TernParent: {entity: e0}
state:
  clock: 90
  pages: [0]
  free: [e1023-e4, e1v2]
  marks:
    - {of: Vessel, added: 1, changed: 1, entities: [e0, e3]}
    - {of: Vessel, added: 1, changed: 89, entities: [e2v3]}
  children: [e3, e2v3]
  owners:
    TernScenarioState: feature(clock)
    TernTime: feature(clock)
  events:
    Signal: [{flag: 100}, {flag: 5}, {flag: 6}]
  removals:
    Vessel: [e1]
  systems:
    scrape: {ran: 87, spawns: 0, keeps: [{local: Scraper, value: {wear: 3}}]}
    keep_log: {ran: 88, spawns: 0, keeps: [{local: uint32_t, value: 30}, {events: Signal, unread: 2, idle: 0}, {removals: Vessel, unread: 1, idle: 0}]}
  outside:
    state(tide): "00ff10"
  absent: [Storm]
types:
  Vessel: [paint, rig, hp, name, tow, holds, speed, fore, aft]
  Rig: []
  Barnacles: [count]
  TernParent: [entity]
  Lamp: []
  Harbourmaster: [mood]
  TernScenarioState: [running, next, pending]
  TernTime: [tick, seconds, seed, dt]
  Signal: [flag]
  Scraper: [wear]
end: true
