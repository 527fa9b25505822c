// The parts of KWin's scripting interface that we use. A signal that is optional is in only some
// versions.

interface Signal {
    connect(slot: (window: KWinWindow) => void): void;
}

/** A number in KWin 5, and an object in KWin 6. */
type VirtualDesktop = number | object;

interface KWinWindow {
    frameGeometry: { x: number; y: number; width: number; height: number };
    opacity: number;
    activities: ArrayLike<string>;
    /** KWin 5. */
    desktop: number;
    /** KWin 6. */
    desktops: ArrayLike<VirtualDesktop>;
    onAllDesktops: boolean;
    normalWindow: boolean;
    dock: boolean;
    fullScreen: boolean;
    skipTaskbar: boolean;
    minimized: boolean;
    hidden: boolean;
    deleted: boolean;

    frameGeometryChanged: Signal;
    fullScreenChanged: Signal;
    opacityChanged: Signal;
    minimizedChanged: Signal;
    activitiesChanged: Signal;
    hiddenChanged?: Signal;
    windowShown?: Signal;
    windowHidden?: Signal;
    desktopChanged?: Signal;
    desktopsChanged?: Signal;
}

declare const workspace: {
    /** KWin 5. */
    clientList(): ArrayLike<KWinWindow>;
    /** KWin 6. */
    windowList(): ArrayLike<KWinWindow>;
    currentDesktop: VirtualDesktop;
    currentActivity: string;

    currentDesktopChanged: Signal;
    currentActivityChanged: Signal;
    clientAdded?: Signal;
    clientRemoved?: Signal;
    windowAdded?: Signal;
    windowRemoved?: Signal;
};

declare function callDBus(
    name: string,
    path: string,
    interfaceName: string,
    method: string,
    argument: string,
    then: () => void,
): void;

declare const RECEIVER: string;
