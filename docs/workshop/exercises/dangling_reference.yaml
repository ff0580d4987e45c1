task: Repair a dangling reference parameter
number: 8
against: Typewriter
sanitize: true
runs:
  - {}
  - set: {name: Ada, message: 'Hello, Ada!'}
