import subprocess
import sys

HEAVY = {"asyncio", "httpx", "lxml", "mcp", "playwright", "sqlite3", "torch", "trafilatura"}


def test_planning_imports_no_http_browser_or_extraction_library():
    program = "import sys; from danseo.cli import main; main(sys.argv[1:]); print(*sys.modules, file=sys.stderr)"
    arguments = ["research", "plan", "--query", "네이버 블로그에서 2024년 논문 목차를 찾아줘", "--json"]
    done = subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, text=True, check=True)
    loaded = set(done.stderr.split())
    assert "danseo_naver.routes" in loaded
    assert not HEAVY & loaded
