@echo off
rem Double-click to start Niutally and open it in the browser. The first start needs the internet.
cd /d "%~dp0"
if exist .uv\bin\uv.exe goto install

py -3 -m pip install -q --target .uv uv
if not exist .uv\bin\uv.exe python -m pip install -q --target .uv uv
if exist .uv\bin\uv.exe goto install
echo Niutally needs Python 3.11 or later, from python.org, and the internet for its first start.
goto end

:install
rem Not editable: before 3.13, Python misreads the path of a folder with a Chinese name.
.uv\bin\uv sync -q --no-dev --no-editable --extra photo
rem Reading cards from photos has no build for 32-bit Windows.
if errorlevel 1 .uv\bin\uv sync -q --no-dev --no-editable
if errorlevel 1 goto end
.uv\bin\uv run --no-sync niutally serve --lan --browser %*

:end
pause
