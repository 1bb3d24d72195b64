# conda env create -f environment.yml && conda activate cardlib && cardlib lab
name: cardlib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18,<0.12
  - ipykernel>=6.29
  - ipywidgets>=8.1.3,<8.2
  - jupyterlab>=4.4,<5
  - jupyter_server>=2.14
  - nbval>=0.11 # for `pytest --nbval notebooks`
  - numpy>=2
  - psutil>=5.9.4
  - segno>=1.6
  - voila>=0.5.11,<0.6
  - pip
  - pip:
      - -e . # with numba, where it has a wheel
