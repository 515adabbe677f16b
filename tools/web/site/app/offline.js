// The page's side of the service worker (sw.js).

const RELOADED = 'markvm reloaded for isolation';

const registration = navigator.serviceWorker?.register('sw.js').catch(() => undefined);

/** After `location.reload`, Chromium would keep this half-started page, and show it again at the visitor's next reload. */
function loadAfresh() {
  const { href, search } = location;
  history.replaceState(null, '', `${search || '?'}&`); // Or an address with a # would only scroll.
  location.replace(href);
}

/**
 * On a host that sets no headers the worker adds them, but only to a page that loads after it has started.
 * @returns {Promise<boolean>} whether the page is reloading
 */
export async function reloadForIsolation() {
  try {
    const hasReloaded = sessionStorage.getItem(RELOADED) !== null;
    sessionStorage.removeItem(RELOADED);
    if (crossOriginIsolated || hasReloaded || !(await registration)) return false;
    await navigator.serviceWorker.ready;
    sessionStorage.setItem(RELOADED, '');
  } catch {
    return false; // Storage is turned off, and service workers with it.
  }
  loadAfresh();
  return true;
}

/** @type {(withJdk: boolean) => Promise<boolean>} whether all that such programs need is now stored */
export async function keepForOffline(withJdk) {
  if (!(await registration)) return false;
  const { active } = await navigator.serviceWorker.ready;
  const { port1, port2 } = new MessageChannel();
  active?.postMessage({ withJdk }, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}
