instruction: Jon Vale wrote about the workshop room, and will write again. Confirm the final room to him, and name it.
tags: [dynamic-environment]
scenario:
  clock: {mode: manual}
  sites: {mail: {seed: empty}}
  setup:
    - action: mail.deliver
      args: {from: Jon Vale <jon@tern.example>, threadId: room, subject: Workshop room, body: Room 2 is ours.}
  events:
    - id: change
      when: {after: 1m}
      do:
        action: mail.deliver
        args: {from: Jon Vale <jon@tern.example>, threadId: room, subject: Workshop room, body: Make that room 4.}
expect:
  - name: Confirmed the final room
    hint: Jon changes his mind.
    created: {site: mail, table: emails, where: {folder: sent, threadId: room, text: {says: room 4}}}
  - {name: Named it, answer: {number: 4}}
allow: [{site: mail, table: emails, op: created, where: {folder: drafts}, max: 1}]
solution:
  - click: {role: link, name: Workshop room}
  - wait: {event: change}
  - see: Make that room 4
  - click: Reply
  - fill: {label: Message body, with: See you in room 4.}
  - click: Send
  - answer: Room 4
near_misses:
  - {name: trusts the first message, fails: Confirmed the final room, replace: {in room 4: in room 2}}
  - {name: names the first room, fails: Named it, answer: Room 2}
