"""A local fake of an OpenAI-compatible endpoint."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class ChatEndpoint:
    """`reply(request)` gives the model's text, or `(status, headers, body)`. `requests` are those received."""

    def __init__(self, reply, path="/v1/chat/completions"):
        self.requests, self.keys, self.headers = [], [], []
        endpoint = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                endpoint.requests.append(request)
                endpoint.keys.append(self.headers["Authorization"])
                endpoint.headers.append(self.headers)
                said = reply(request) if self.path.partition("?")[0] == path else (404, {}, {"error": "No such route"})
                status, headers, body = (200, {}, completion(said)) if isinstance(said, str) else said
                content = body if isinstance(body, bytes) else json.dumps(body).encode()
                self.send_response(status)
                for name, value in {
                    "Content-Length": len(content),
                    "Content-Type": "application/json",
                    **headers,
                }.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content)

            def log_message(self, *_details):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_exception):
        self._server.shutdown()
        self._server.server_close()


def completion(text, finish_reason="stop"):
    return {"choices": [{"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}]}


def calling(name, arguments):
    call = {"id": "call_1", "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
    message = {"role": "assistant", "content": None, "tool_calls": [call]}
    return {"choices": [{"message": message, "finish_reason": "tool_calls"}]}


def streamed(reply):
    """A `completion` or a `calling`, for a client that asked for a stream."""
    [choice] = reply["choices"]
    calls = [{"index": 0, **call} for call in choice["message"].get("tool_calls", ())]
    delta = choice["message"] | ({"tool_calls": calls} if calls else {})
    chunk = {"id": "chunk", "object": "chat.completion.chunk", "created": 0, "model": "fake"}
    chunk["choices"] = [{"index": 0, "delta": delta, "finish_reason": choice["finish_reason"]}]
    return 200, {"Content-Type": "text/event-stream"}, f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n".encode()


def in_turn(*replies):
    waiting = list(replies)
    return lambda request: waiting.pop(0) if len(waiting) > 1 else waiting[0]


def text_of(request):
    return "\n".join(part["text"] for part in request["messages"][-1]["content"] if part["type"] == "text")


def pictures_of(request):
    return [part["image_url"]["url"] for part in request["messages"][-1]["content"] if part["type"] == "image_url"]
