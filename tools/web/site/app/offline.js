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

/** A new version of the site has a new worker, which drops the old one's files. @param {() => void} keepAgain */
export const whenSiteIsReplaced = (keepAgain) => navigator.serviceWorker?.addEventListener('controllerchange', keepAgain);

/** @type {(withJdk: boolean) => Promise<'all' | 'assembly' | 'nothing'>} what now works offline */
export async function keepForOffline(withJdk) {
  if (!(await registration)) return 'nothing';
  const { active } = await navigator.serviceWorker.ready;
  if (!active) return 'nothing';
  // Until then it is still dropping the old version's files.
  if (active.state === 'activating') await new Promise((done) => active.addEventListener('statechange', done, { once: true }));
  const { port1, port2 } = new MessageChannel();
  active.postMessage({ withJdk }, [port2]);
  const answer = await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  return active.state === 'redundant' ? keepForOffline(withJdk) : answer;
}
