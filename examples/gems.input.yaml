# Starts a round of gems.c, rolls to the first gem, and pauses.
- {tick: 1, tap: restart, hold: {move_right: 1}}
- {tick: 55, tap: pause}
