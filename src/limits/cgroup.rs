//! The least memory limit of the Linux control groups that hold this process.

use std::fs;
use std::path::{Component, Path, PathBuf};

/// Where a group states a limit, in either version: the file, and the words before the number.
const LIMITS: [(&str, &str); 4] = [
    ("memory.max", ""),
    ("memory.high", ""),
    ("memory.limit_in_bytes", ""),
    // This one also tells of the groups above a container's view.
    ("memory.stat", "hierarchical_memory_limit "),
];

/// In bytes. `root` is that of the file system.
pub(super) fn least_limit(root: &Path) -> Option<u64> {
    let groups = read(&root.join("proc/self/cgroup"))?;
    let mounts = read(&root.join("proc/self/mountinfo"))?;
    let folders = mounts.lines().filter_map(|mount| {
        let (top, group) = own_group(mount, &groups)?;
        let top = root.join(top.strip_prefix("/").ok()?);
        Some(Vec::from_iter(group.ancestors().map(|it| top.join(it))))
    });
    let limits = |folder: PathBuf| LIMITS.map(|(file, label)| number_in(&folder.join(file), label));
    folders.flatten().flat_map(limits).flatten().min()
}

/// If a line of `mountinfo` shows this process's group for memory: the mount point, and the group's
/// path below it. See `proc_pid_mountinfo(5)` and `cgroups(7)`.
fn own_group<'a>(mount: &str, groups: &'a str) -> Option<(PathBuf, &'a Path)> {
    let (place, kind) = mount.split_once(" - ")?;
    let has_memory = |list: &str| list.split(',').any(|it| it == "memory");
    let is_version_2 = match Vec::from_iter(kind.split(' '))[..] {
        ["cgroup2", ..] => true,
        ["cgroup", _, options] if has_memory(options) => false,
        _ => return None,
    };
    let group = groups.lines().find_map(|line| {
        let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
        match is_version_2 {
            true => controllers.is_empty().then_some(path),
            false => has_memory(controllers).then_some(path),
        }
    })?;
    let mut paths = place.split(' ').skip(3).map(unescape);
    let (shown, top) = (paths.next()?, paths.next()?);
    let group = Path::new(group).strip_prefix(shown).ok()?;
    let is_outside = group.components().any(|it| it == Component::ParentDir);
    (!is_outside).then_some((top, group))
}

fn unescape(path: &str) -> PathBuf {
    let blanks = path.replace(r"\040", " ").replace(r"\011", "\t");
    blanks.replace(r"\134", r"\").into()
}

/// The number that follows `label` at the start of a line. `max` and `unlimited` are none.
pub(super) fn number_in(file: &Path, label: &str) -> Option<u64> {
    let text = read(file)?;
    let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
    rest.split_whitespace().next()?.parse().ok()
}

/// The name of some other mount need not be UTF-8.
fn read(file: &Path) -> Option<String> {
    Some(String::from_utf8_lossy(&fs::read(file).ok()?).into_owned())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    const VERSION_2: &str = "30 24 0:26 / /cg rw shared:4 - cgroup2 cgroup2 rw,nsdelegate";

    fn limit_with(groups: &str, mounts: &str, files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        let mounts = [b"25 1 8:1 / /\xff rw - ext4 disk rw\n", mounts.as_bytes()].concat();
        let files = files.iter().map(|(path, text)| (*path, text.as_bytes()));
        let own = [
            ("proc/self/cgroup", groups.as_bytes()),
            ("proc/self/mountinfo", &mounts),
        ];
        for (path, bytes) in files.chain(own) {
            let path = root.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        least_limit(root.path())
    }

    #[test]
    fn a_service_has_the_least_limit_on_its_own_path() {
        let files = [
            ("cg/memory.max", "9000\n"),
            ("cg/a/memory.max", "500\n"),
            ("cg/a/b:c/memory.max", "max\n"),
            ("cg/a/b:c/d/memory.max", "700\n"),
            ("cg/a/other/memory.max", "300\n"),
            ("cg/a/throttled/memory.high", "200\n"),
        ];
        let limit = |group: &str| limit_with(&format!("0::{group}\n"), VERSION_2, &files);
        let limits = ["/", "/a/b:c/d", "/a/other", "/a/throttled", "/../cg/a"].map(limit);
        assert_eq!(limits, [Some(9000), Some(500), Some(300), Some(200), None]);
    }

    #[test]
    fn version_1_has_a_path_for_each_controller() {
        let mounts = "1 0 0:1 / /cpu rw - cgroup cgroup rw,cpu\n\
                      2 0 0:2 / /mem rw - cgroup cgroup rw,blkio,memory\n";
        let files = [
            ("mem/memory.limit_in_bytes", "9223372036854771712\n"),
            ("mem/a/memory.limit_in_bytes", "100\n"),
            ("mem/b/memory.limit_in_bytes", "600\n"),
            ("cg/b/memory.max", "50\n"),
        ];
        let groups = "2:cpu:/a\n1:blkio,memory:/b/c\n0::/\n";
        let limit = limit_with(groups, &format!("{mounts}{VERSION_2}"), &files);
        assert_eq!(limit, Some(600));
    }

    #[test]
    fn a_container_sees_its_own_group_as_the_top() {
        let mount = r"2 0 0:2 /pod\134x2d1 /my\040groups rw - cgroup cgroup rw,memory";
        let stat = "cache 1\nhierarchical_memory_limit 800\n";
        let files = [
            ("my groups/memory.stat", stat),
            ("my groups/job/memory.limit_in_bytes", "400\n"),
        ];
        let limit = |group| limit_with(&format!("1:memory:{group}\n"), mount, &files);
        let limits = [r"/pod\x2d1", r"/pod\x2d1/job", "/job"].map(limit);
        assert_eq!(limits, [Some(800), Some(400), None]);
    }
}
