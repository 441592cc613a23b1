//! A config in a scratch folder, and the jobs to do on it.

use std::fs;
use std::path::PathBuf;

use didcall_hosts::attach::{Job, Plan, Tap, Targets};
use didcall_hosts::{Config, ConfigFile, Host, Scope};
use tempfile::TempDir;

pub const PROGRAM: &str = "/bin/didcall";

pub fn attach() -> Job {
    Job::Attach(Tap { program: PROGRAM.into(), store: None })
}

pub struct Scratch {
    pub folder: TempDir,
    pub file: ConfigFile,
}

impl Scratch {
    pub fn new(name: &str, text: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let file = ConfigFile { path: folder.path().join(name), scope: Scope::User, hosts: Vec::new() };
        fs::write(&file.path, text).unwrap();
        Self { folder, file }
    }

    pub fn of(mut self, host: &str) -> Self {
        self.file.hosts = vec![Host::named(host).unwrap()];
        self
    }

    pub fn beside(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn plan(&self, job: &Job) -> Plan {
        job.plan(&Targets { files: vec![self.file.clone()], named: true }).remove(0).unwrap()
    }

    /// Does the job, and gives the file's text.
    pub fn after(&self, job: &Job) -> String {
        job.carry_out(&self.plan(job)).unwrap();
        self.read().text
    }

    pub fn read(&self) -> Config {
        self.file.read().unwrap()
    }

    pub fn write(&self, text: &str) {
        fs::write(&self.file.path, text).unwrap();
    }
}
