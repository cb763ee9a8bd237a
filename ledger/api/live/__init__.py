"""Server-sent events. A Django view authorises a stream and answers with its first lines; `holding` then keeps the
response open on the event loop, with no thread or database connection of its own, and the `hub` feeds it."""
