task: Repair a dangling lambda capture
number: 9
against: Countdown
sanitize: true
runs:
  - {}
  - set: {beats: 2}
