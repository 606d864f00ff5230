// The page's line to the server, which deals the mines and hears how each game went.

const socket = new WebSocket(`ws://${location.host}/referee`);
await new Promise((resolve) => socket.addEventListener("open", resolve));

export function tell(kind, message) {
  socket.send(JSON.stringify({ kind, ...message }));
}

// The request blocks the page, as dealing does in Google's game.
export function deal(level, number, [column, row]) {
  const request = new XMLHttpRequest();
  const query = new URLSearchParams({ level: level.name, number, column, row });
  request.open("GET", `deal?${query}`, false);
  request.send();
  if (request.status !== 200) {
    document.body.textContent = request.responseText;
    throw new Error(request.responseText);
  }
  return JSON.parse(request.responseText);
}
