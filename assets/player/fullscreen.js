// Full screen, where there is one. An iPhone has none, and a frame may not be allowed it.

/** Hides a Present button that could do nothing. */
export function forFullScreen(button) {
  if (!document.fullscreenEnabled) button.style.display = "none";
  return button;
}

export function toggleFullScreen(element = document.documentElement) {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) element.requestFullscreen();
}
