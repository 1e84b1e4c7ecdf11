// Chromium's flags for the browser tests.

/** Each test opens a window, which would load these parts of the browser: 0.7 s of processor time. */
const WINDOW_PARTS = [
  "InitialWebUI",
  "PreloadTopChromeWebUI",
  "SpareRendererForSitePerProcess",
  "WebUIOmniboxAimPopup",
  "WebUIOmniboxPopup",
  "WebUIReloadButton",
];

/** Chromium reads only its last `--disable-features`, so ours must repeat Playwright's. */
const OFF_IN_PLAYWRIGHT = [
  "AimEnabled",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
  "SuppressFullscreenFromUnfocusedView",
  "TcpPortRandomizationWin",
  "ThirdPartyStoragePartitioning",
];

const LEAN = `--disable-features=${[...WINDOW_PARTS, ...OFF_IN_PLAYWRIGHT]}`;

/** For pages that need no WebGL. An emulated GPU is slow to draw anything. */
export const WITHOUT_GPU = [LEAN, "--disable-gpu"];

export const EMULATED_GPU = [
  LEAN,
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
];

/** WebGL runs on the emulated GPU, and the rest of a page is drawn without it. */
export const GPU_FOR_WEBGL_ONLY = [
  ...EMULATED_GPU,
  "--disable-gpu-compositing",
  "--disable-gpu-rasterization",
  "--disable-accelerated-2d-canvas",
];
