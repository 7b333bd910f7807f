import json
import urllib.error
import urllib.request


def request(address, route, body=None, **headers):
    """The status and the JSON of the reply. With a body it is a POST."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with opener.open(
            urllib.request.Request(f"http://{address}{route}", body, headers), timeout=20
        ) as reply:
            return reply.status, json.load(reply)
    except urllib.error.HTTPError as error:
        return error.code, json.load(error)
