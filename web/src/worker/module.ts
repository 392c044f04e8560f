// The page's build puts this in place of the package's embedded module. The page sends the bytes
// as a worker's first message, because a binary file compresses a fifth better than text.

export default await new Promise<ArrayBuffer>((resolve) => {
  onmessage = ({ data }: MessageEvent<ArrayBuffer>) => resolve(data);
});
