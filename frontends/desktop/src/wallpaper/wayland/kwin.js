// Tells idlewild's wallpaper what windows hide. It changes nothing. For KWin 5 and 6.
// RECEIVER is put before this text.

const isSix = workspace.windowList !== undefined;
const windows = () => (isSix ? workspace.windowList() : workspace.clientList());
const has = (list, item) => list.length === 0 || Array.from(list).includes(item);

function hides(window) {
    const isHere = isSix
        ? has(window.desktops, workspace.currentDesktop)
        : window.onAllDesktops || window.desktop === workspace.currentDesktop;
    // Layers, ours among them, are normal windows that no task bar lists.
    const isSolid = window.dock || window.fullScreen || (window.normalWindow && !window.skipTaskbar);
    const isShown = !window.minimized && !window.hidden && !window.deleted && window.opacity >= 1;
    return isSolid && isShown && isHere && has(window.activities, workspace.currentActivity);
}

// One call is under way at a time, so this falls silent if the wallpaper is killed.
let isWaiting = false;
let told;

function tell() {
    if (isWaiting) return;
    const edges = ({ x, y, width, height }) =>
        [Math.floor(x), Math.floor(y), Math.ceil(x + width), Math.ceil(y + height)];
    const text = JSON.stringify(windows().filter(hides).map((it) => edges(it.frameGeometry)));
    if (text === told) return;
    [isWaiting, told] = [true, text];
    callDBus(RECEIVER, "/", "org.idlewild.Wallpaper", "Covers", text, () => {
        isWaiting = false;
        tell();
    });
}

function connect(object, signals, slot) {
    signals.filter((name) => object[name]).forEach((name) => object[name].connect(slot));
}

function follow(window) {
    const changes = ["frameGeometry", "minimized", "hidden", "opacity", "activities"];
    const signals = [...changes, isSix ? "desktops" : "desktop"].map((name) => name + "Changed");
    connect(window, [...signals, "windowShown", "windowHidden"], tell);
    tell();
}

windows().forEach(follow);
connect(workspace, ["windowAdded", "clientAdded"], follow);
connect(workspace, ["windowRemoved", "clientRemoved"], tell);
connect(workspace, ["currentDesktopChanged", "currentActivityChanged"], tell);
