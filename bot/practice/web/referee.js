// The page's line to the server, which deals the mines and hears how each game went.

// The server learns that the page has closed when this connection does.
const presence = new EventSource("presence");
presence.addEventListener("error", () => presence.close());

let unsent = [];
let sending = false;

export function tell(kind, message) {
  unsent.push({ kind, ...message });
  if (!sending) sendAll();
}

// Requests can overtake each other, so only one is under way, with all that was said meanwhile.
async function sendAll() {
  sending = true;
  try {
    while (unsent.length) {
      const body = JSON.stringify(unsent.splice(0));
      await fetch("referee", { method: "POST", body });
    }
  } catch {
    unsent = []; // The server has ended, so there is nobody left to tell.
  }
  sending = false;
}

// The request blocks the page, as dealing does in Google's game.
export function deal(level, number, [column, row]) {
  // This board is no longer fresh, so it is too late to say that it is.
  unsent = unsent.filter(({ kind }) => kind !== "ready");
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
