/** How long the browser has to start saving a file, in milliseconds. */
const KEPT_MS = 60_000;

/**
 * @param {Blob} file
 * @param {string} name
 */
export function download(file, name) {
  const link = document.createElement("a");
  // With no type, a browser may guess one and add its extension to the name.
  link.href = URL.createObjectURL(
    file.slice(0, file.size, file.type || "application/octet-stream"),
  );
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS);
}
