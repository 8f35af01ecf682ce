// Marks a browser that is too old to play in, so that it is told so. Any browser can read this.
// Of what the pages need, Chrome got `at` last (92), Firefox <dialog> (98), and Safari both (15.4).
if (!window.HTMLDialogElement || ![].at) document.documentElement.className = "too-old";
