"""A stand-in for PubMed's E-utilities on loopback, with 300 made-up records."""

import json
import random
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

from tests.support.databases import sql

TOPICS = {
    "acute kidney injury": ["serum creatinine", "renal replacement therapy", "urine output"],
    "fluid resuscitation": ["balanced crystalloids", "mean arterial pressure", "lactate clearance"],
    "preterm infants": ["birth weight", "neonatal intensive care", "maternal colonisation"],
    "machine learning": ["electronic health records", "early warning scores", "neural networks"],
    "antibiotic resistance": ["blood cultures", "carbapenem use", "antimicrobial stewardship"],
    "mouse models": ["caecal ligation", "macrophage activation", "knockout mice"],
}
DESIGNS = ["a cohort study", "a randomised trial", "a systematic review", "a case series", "a registry"]


def article(pmid):
    chance = random.Random(pmid)
    topic = list(TOPICS)[pmid % len(TOPICS)]
    first, second = chance.sample(TOPICS[topic], 2)
    return f"""<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article>
        <Journal><JournalIssue><PubDate><Year>{chance.randint(2015, 2024)}</Year></PubDate></JournalIssue>
        </Journal><ArticleTitle>{topic.capitalize()} and {first} in sepsis: {chance.choice(DESIGNS)}
        (S{pmid})</ArticleTitle><Abstract><AbstractText>Little is known of {topic} in sepsis. We related
        {first} to {second} at {pmid + 1} sites over {chance.randint(2, 60)} months.</AbstractText>
        </Abstract></Article></MedlineCitation></PubmedArticle>"""


@contextmanager
def serving_pubmed(server):
    """Make it the only remote source of a running Sheaf. Yields the requests that it gets."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
            asked.append(form)
            if "id" in form:
                body = "".join(article(int(pmid)) for pmid in form["id"][0].split(","))
            else:
                ids = range(1, 301)[int(form["retstart"][0]) :][: int(form["retmax"][0])]
                body = f"<Count>300</Count><IdList>{''.join(f'<Id>{pmid}</Id>' for pmid in ids)}</IdList>"
            self.send_response(200)
            self.end_headers()
            self.wfile.write(f"<Reply>{body}</Reply>".encode())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as service:
        config = json.dumps({"url": f"http://127.0.0.1:{service.server_port}"})
        sql(server.data, "UPDATE sources_source SET config = ? WHERE kind != 'local'", [config])
        sql(server.data, "UPDATE sources_source SET public = false WHERE kind NOT IN ('local', 'pubmed')")
        threading.Thread(target=service.serve_forever, args=[0.01]).start()
        try:
            yield asked
        finally:
            service.shutdown()
