"""Greetings, thanks and the like, as a regular expression."""

#: None of these, in any order, can deny or withdraw the words beside them. A phrase stands before its first word.
PLEASANTRIES = (
    "(?:hi|hello|hey)(?: there)?|dear|greetings|good (?:morning|afternoon|evening|day)|mrs?|ms|mx|dr"
    "|(?:i )?hope (?:you are|you['’]re|all is|this (?:e-?mail |message )?finds you) (?:doing )?well"
    "|(?:(?:many )?thanks|thank you)(?: (?:very|so) much| a lot)?(?: again| in advance)?"
    "(?: for (?:letting me know|(?:the|your) (?:update|help|message|e-?mail|quotes?|invoice)))?"
    "|(?:with )?(?:best|kind|kindest|warm|warmest) (?:regards|wishes)|(?:all the )?best|regards|cheers|warmly"
    "|yours(?: faithfully| truly)?|sincerely|have a (?:good|great|nice) day|see you (?:then|there)"
    "|all|both|everyone|everybody|folks|team|and|please|great|ok|okay|understood|noted|got it|no problem"
    "|sorry|apologies|correction|update"
    "|(?:let me know|(?:do not|don['’]t) hesitate to ask) if (?:anything is unclear|you have any questions)"
)
