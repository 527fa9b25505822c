// Tells idlewild's wallpaper what windows hide. It changes nothing. For KWin 5 and 6.
// RECEIVER, our name on the bus, is put before this text.
/* global RECEIVER, callDBus, workspace */

const isSix = workspace.windowList !== undefined;

/** @returns {KWinWindow[]} */
function windows() {
    return Array.from(isSix ? workspace.windowList() : workspace.clientList());
}

/**
 * Whether a window's list of desktops or activities includes one. An empty list means all.
 * @template T
 * @param {ArrayLike<T>} list
 * @param {T} item
 * @returns {boolean}
 */
function has(list, item) {
    return list.length === 0 || Array.from(list).includes(item);
}

/**
 * @param {KWinWindow} window
 * @returns {boolean}
 */
function hides(window) {
    const isHere = isSix
        ? has(window.desktops, workspace.currentDesktop)
        : window.onAllDesktops || window.desktop === workspace.currentDesktop;
    // Layers, ours among them, are normal windows that no task bar lists.
    const isSolid = window.dock || window.fullScreen || (window.normalWindow && !window.skipTaskbar);
    const isShown = !window.minimized && !window.hidden && !window.deleted && window.opacity >= 1;
    return isSolid && isShown && isHere && has(window.activities, workspace.currentActivity);
}

/**
 * @param {KWinWindow} window
 * @returns {number[]} Its left, top, right and bottom.
 */
function edges(window) {
    const { x, y, width, height } = window.frameGeometry;
    return [Math.floor(x), Math.floor(y), Math.ceil(x + width), Math.ceil(y + height)];
}

// One call is under way at a time, so this falls silent if the wallpaper is killed.
let isWaiting = false;
let told = "";

/** @returns {void} */
function tell() {
    if (isWaiting) return;
    const text = JSON.stringify(windows().filter(hides).map(edges));
    if (text === told) return;
    [isWaiting, told] = [true, text];
    callDBus(RECEIVER, "/", "org.idlewild.Wallpaper", "Covers", text, () => {
        isWaiting = false;
        tell();
    });
}

/**
 * Connects a slot to those of these signals that this version of KWin has.
 * @param {(Signal | undefined)[]} signals
 * @param {(window: KWinWindow) => void} slot
 * @returns {void}
 */
function connect(signals, slot) {
    for (const signal of signals) {
        if (signal) signal.connect(slot);
    }
}

/**
 * @param {KWinWindow} window
 * @returns {void}
 */
function follow(window) {
    connect([window.frameGeometryChanged, window.fullScreenChanged, window.opacityChanged], tell);
    connect([window.minimizedChanged, window.hiddenChanged], tell);
    connect([window.windowShown, window.windowHidden, window.activitiesChanged], tell);
    connect([isSix ? window.desktopsChanged : window.desktopChanged], tell);
    tell();
}

windows().forEach(follow);
connect([workspace.windowAdded, workspace.clientAdded], follow);
connect([workspace.windowRemoved, workspace.clientRemoved], tell);
connect([workspace.currentDesktopChanged, workspace.currentActivityChanged], tell);
