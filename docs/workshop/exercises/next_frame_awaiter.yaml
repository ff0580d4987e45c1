task: Write a next-frame awaiter
number: 10
against: Fade
written-as: awaitable
