//! Runs the examples as a user would.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

/// A folder of the tests' own, in which the examples run.
static SCRATCH: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("examples");
    fs::create_dir_all(&folder).unwrap();
    folder
});

/// The folder of the examples' programs. `cargo test --test suite` would leave them missing or
/// stale, so they are built here. After a plain `cargo test` that is no work.
static PROGRAMS: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
    cargo.args([
        "build",
        "--examples",
        "--message-format=json-render-diagnostics",
    ]);
    cargo.args((!cfg!(debug_assertions)).then_some("--release"));
    cargo.args(cfg!(feature = "serde").then_some("--features=serde"));
    cargo.args(cfg!(feature = "cluster").then_some("--features=cluster"));
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let built = cargo.arg("--target-dir").arg(target).output().unwrap();
    assert!(
        built.status.success(),
        "{}",
        String::from_utf8_lossy(&built.stderr)
    );
    let messages = String::from_utf8(built.stdout).unwrap();
    let (_, rest) = messages.split_once(r#""executable":""#).unwrap();
    let program = rest.split('"').next().unwrap().replace(r"\\", r"\");
    Path::new(&program).parent().unwrap().to_owned()
});

/// A file that the examples know by its name alone. Tests run at once, so each needs its own.
pub fn scratch(name: &str) -> PathBuf {
    SCRATCH.join(name)
}

/// What an example did.
#[derive(Debug)]
pub struct Run {
    call: String,
    status: Option<i32>,
    pub stdout: String,
    stderr: String,
}

/// Runs a call such as `solve fifteen`. Blanks part its arguments, and `~` is a blank within one.
pub fn run(call: &str) -> Run {
    feed(call, "")
}

/// [`run`], with a short input on stdin.
pub fn feed(call: &str, input: impl AsRef<[u8]>) -> Run {
    start(call, &|program| Command::new(program), input.as_ref())
}

/// [`run`], after a shell has run `setup`.
#[cfg(unix)]
pub fn run_after(setup: &str, call: &str) -> Run {
    let in_shell = |program| {
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("{setup} && exec \"$0\" \"$@\"")])
            .arg(program);
        shell
    };
    start(call, &in_shell, &[])
}

/// [`run`], with output to a pipe whose reader has gone, as `head` does.
pub fn run_unread(call: &str) -> (Option<i32>, String) {
    let (_, writer) = std::io::pipe().unwrap();
    let mut command = command_for(call, &Command::new);
    let output = command.stdout(writer).output().unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn command_for(call: &str, command: &dyn Fn(PathBuf) -> Command) -> Command {
    let mut words = call.split(' ').map(|word| word.replace('~', " "));
    let mut command = command(PROGRAMS.join(words.next().unwrap() + env::consts::EXE_SUFFIX));
    command
        .args(words)
        .current_dir(&*SCRATCH)
        .env_remove("CARGO_MANIFEST_DIR");
    command
}

fn start(call: &str, command: &dyn Fn(PathBuf) -> Command, input: &[u8]) -> Run {
    let mut running = Running::with(call, command);
    // A program may end before it has read its input.
    let _ = running.child().stdin.take().unwrap().write_all(input);
    running.finish()
}

/// An example that runs until it ends or this is dropped, which kills it.
pub struct Running {
    call: String,
    child: Option<Child>,
}

#[cfg_attr(not(unix), allow(dead_code))]
impl Running {
    pub fn start(call: &str) -> Self {
        Self::with(call, &Command::new)
    }

    fn with(call: &str, command: &dyn Fn(PathBuf) -> Command) -> Self {
        let child = command_for(call, command)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn();
        let (call, child) = (call.to_owned(), Some(child.unwrap()));
        Self { call, child }
    }

    fn child(&mut self) -> &mut Child {
        self.child.as_mut().unwrap()
    }

    pub fn is_running(&mut self) -> bool {
        self.child().try_wait().unwrap().is_none()
    }

    pub fn wait_for(&mut self, file: &str) {
        let began = Instant::now();
        while !scratch(file).exists() {
            let may_yet = self.is_running() && began.elapsed() < Duration::from_secs(60);
            assert!(may_yet, "it made no {file}");
            thread::sleep(Duration::from_millis(1));
        }
    }

    pub fn finish(mut self) -> Run {
        let output = self.child.take().unwrap().wait_with_output().unwrap();
        Run {
            call: self.call.clone(),
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.child {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

impl Run {
    /// Asserts that it went well and printed these lines in this order, among others.
    #[track_caller]
    pub fn says(self, lines: &[&str]) -> Self {
        let Self { call, stdout, .. } = &self;
        assert_eq!((self.status, &*self.stderr), (Some(0), ""), "{call}");
        let mut printed = stdout.lines().map(str::trim);
        for line in lines {
            assert!(
                printed.any(|found| found == *line),
                "`{call}` lacks `{line}`:\n{stdout}"
            );
        }
        self
    }

    /// Asserts that it ended with status 2 and one line on stderr, which names the cause.
    #[track_caller]
    pub fn refuses(self, cause: &str) {
        assert_eq!(
            (self.status, self.stderr.lines().count()),
            (Some(2), 1),
            "{self:?}"
        );
        assert!(self.stderr.contains(cause), "no `{cause}` in {self:?}");
    }
}
